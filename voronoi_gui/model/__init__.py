"""The open document and its undoable edits. Signals, no widgets."""
