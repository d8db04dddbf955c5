"""Saving a table as text, with its edits and classes."""
