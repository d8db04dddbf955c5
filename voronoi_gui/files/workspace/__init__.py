"""Workspaces and drafts."""
