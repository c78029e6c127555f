"""One function for each thing that a user asks: a typed request in, a report out."""
