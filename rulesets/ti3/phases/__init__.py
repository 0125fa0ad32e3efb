"""Setup, and the three phases of a round."""
