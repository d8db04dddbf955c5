"""How the cells of each column are to be read."""
