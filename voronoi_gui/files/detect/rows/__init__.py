"""Rows that are never points."""
