"""The document, its edits and its reports. No Qt: the window and the commands share it."""
