"""The galaxy, drawn whole or close to."""
