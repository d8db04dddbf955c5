"""How the cells of a table become points: their units and their scale."""
