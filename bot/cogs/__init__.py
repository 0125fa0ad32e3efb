"""The thin layer that speaks to Discord."""
