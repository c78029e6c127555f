"""Deals in rows and fields: spreadsheets, JSON and XML."""
