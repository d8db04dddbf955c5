"""The Starts panel."""
