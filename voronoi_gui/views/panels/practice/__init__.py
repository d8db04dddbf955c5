"""The Practice panel."""
