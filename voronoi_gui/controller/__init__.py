"""Gestures in, edits out: actions, canvas tools, playback and background jobs."""
