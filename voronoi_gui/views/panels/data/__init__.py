"""The Data panel: the rows of the table, to read, sort, search and type into."""
