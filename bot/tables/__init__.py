"""Running games, with no Discord. `services` starts and stops the rest."""
