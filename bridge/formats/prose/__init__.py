"""Deals in plain text: on a line, in a diagram or among words."""
