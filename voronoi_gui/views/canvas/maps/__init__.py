"""What the canvas adds for a map."""
