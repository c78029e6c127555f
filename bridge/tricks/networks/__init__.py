"""The networks that predict tricks, and their weights."""
