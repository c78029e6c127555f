"""The local page, and the HTML files that share its templates."""
