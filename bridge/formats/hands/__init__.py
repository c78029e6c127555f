"""One hand's cards, as people type them."""
