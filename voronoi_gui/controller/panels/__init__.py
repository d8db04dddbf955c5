"""What goes on behind each panel of the rail."""
