"""What follows from a partition: the choice of k, comparison, discrimination, enumeration."""
