"""The counts, centroids and scatters of classes, compiled."""
