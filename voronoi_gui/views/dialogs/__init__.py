"""Windows that ask something, or explain it."""
