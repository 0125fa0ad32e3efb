"""Packs as people's files: reading spreadsheets however they were saved, and writing them."""
