"""Between the bytes of delimited text and its cells."""
