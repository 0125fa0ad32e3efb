"""What the GM can correct."""
