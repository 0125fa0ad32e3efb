"""The games: pure rules, with no Discord, I/O, clock or global random."""
