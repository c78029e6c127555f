"""The scorer of standard input."""
