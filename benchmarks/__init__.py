"""Measurements of voronoi-gui beside its peers. Run `python -m benchmarks`."""
