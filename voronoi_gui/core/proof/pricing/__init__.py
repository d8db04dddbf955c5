"""Lagrangian bounds, and the branch and price that is built on them."""
