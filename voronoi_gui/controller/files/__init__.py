"""Data in and out: files, the clipboard and crash recovery."""
