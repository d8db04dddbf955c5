"""Compiled code that gives the answers of the plain core, sooner. See docs/engine.md.

The modules with kernels import numba. `loading` decides when that is worth it.
"""
