"""Bridge Base Online's files and links."""
