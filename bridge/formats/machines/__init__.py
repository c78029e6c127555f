"""Files for dealing machines."""
