"""What the Hierarchy and Starts panels show, worked out."""
