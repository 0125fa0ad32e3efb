"""What the GM can correct, and what players may do unasked."""
