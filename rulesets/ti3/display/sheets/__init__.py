"""The pictures that are not maps: players, objectives, technologies, cards and the council."""
