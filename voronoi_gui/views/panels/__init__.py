"""The panels that the rail names."""
