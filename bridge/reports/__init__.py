"""Results made ready to show, the same for the shell and for a page."""
