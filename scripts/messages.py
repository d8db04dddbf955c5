"""Brings the catalogues of translations up to date with the source, and compiles them."""
