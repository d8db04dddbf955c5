"""Widgets that draw the model and report gestures."""
