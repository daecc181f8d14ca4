"""From the events of keyboard, mouse and pad to the few inputs that scenes understand."""
