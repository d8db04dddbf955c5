"""The Classes panel."""
