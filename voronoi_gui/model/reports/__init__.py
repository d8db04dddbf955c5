"""A snapshot as sentences and tables."""
