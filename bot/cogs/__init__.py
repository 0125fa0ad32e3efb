"""The slash commands and listeners, as cogs. Each only names its options and calls a handler."""
