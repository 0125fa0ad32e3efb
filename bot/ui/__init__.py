"""Prompts and events as Discord messages, built as plain data. Nothing here is public."""
