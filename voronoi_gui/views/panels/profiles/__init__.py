"""The Profiles panel."""
