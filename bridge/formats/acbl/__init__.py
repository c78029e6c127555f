"""The ACBL's pages of results: for clubs, and for tournaments."""
