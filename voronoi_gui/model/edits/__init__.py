"""Edits: functions from a state, or its snapshot, to the next state."""
