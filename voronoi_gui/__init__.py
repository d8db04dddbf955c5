"""See and steer k-means."""
