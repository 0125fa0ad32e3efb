"""Tactical and transfer actions."""
