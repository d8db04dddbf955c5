"""Numbers and sentences for people. No Qt and no files."""
