"""The picture of the points: on screen, and for export."""
