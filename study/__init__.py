"""Measures every method in tricks, and fits the trick models. Not shipped."""
