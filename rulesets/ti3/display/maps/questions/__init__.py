"""The picture that goes with each question about the map."""
