"""Reading a typed order into a command. `line` is the way in."""
