"""Quick ways to find the nearest centre, which settle a point only if rounding cannot matter."""
