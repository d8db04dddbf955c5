"""Other formats, each turned into comma-separated text. They are never written."""
