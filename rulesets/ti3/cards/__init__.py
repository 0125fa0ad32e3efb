"""Playing cards and powers, and carrying out their effects."""
