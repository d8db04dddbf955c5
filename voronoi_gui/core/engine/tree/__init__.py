"""The spatial index for many points in the plane."""
