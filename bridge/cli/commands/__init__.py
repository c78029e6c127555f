"""A module for each command: arguments to a request, and a report to the screen."""
