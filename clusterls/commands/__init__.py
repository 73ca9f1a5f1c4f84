"""One module a command: its arguments, and the calls that do its work."""
