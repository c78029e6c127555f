"""The language in which hands and deals are described."""
