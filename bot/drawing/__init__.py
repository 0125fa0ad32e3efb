"""Pillow: a scene to a PNG."""
