"""Lagrangian bounds for thousands of points, from the facility location form of the problem."""
