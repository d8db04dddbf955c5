"""Giving the rows of other tables the classes that were found in this one."""
