"""The panels that open from the View menu."""
