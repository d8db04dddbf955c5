"""What a table means: its separator, header, notations, measurements and totals."""
