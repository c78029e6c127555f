"""A module for each view: a form to a request, and a report to a page."""
