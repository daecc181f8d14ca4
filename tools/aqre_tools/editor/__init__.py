"""The editor: a setter's bench that answers as you draw."""
