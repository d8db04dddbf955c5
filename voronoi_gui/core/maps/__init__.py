"""Places on the Earth, which is taken for a sphere."""
