"""What goes on behind each panel of the View menu."""
