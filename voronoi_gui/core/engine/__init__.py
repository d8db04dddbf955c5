"""Compiled code that gives the plain core's answers, sooner. `dispatch` chooses when."""
