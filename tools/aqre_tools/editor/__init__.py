"""The editor is a setter's bench that answers as you draw."""
