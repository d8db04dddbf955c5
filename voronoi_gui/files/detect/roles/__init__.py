"""Small rules that tell what each column is for."""
