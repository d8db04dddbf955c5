"""What the classes mean and whether they are real, for the window, the command and the report."""
