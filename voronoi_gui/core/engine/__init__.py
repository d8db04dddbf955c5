"""Compiled code that gives the answers of the plain core, sooner. See docs/engine.md.

Every module here imports numba, except `loading`, which decides when that is worth it.
"""
