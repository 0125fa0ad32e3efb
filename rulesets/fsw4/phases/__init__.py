"""Setup and the phases of a round, as steps. `rounds` puts them in order."""
