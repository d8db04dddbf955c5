"""The Hierarchy panel."""
