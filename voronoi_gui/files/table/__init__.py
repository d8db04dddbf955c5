"""A table as it was opened, and the edits made to it."""
