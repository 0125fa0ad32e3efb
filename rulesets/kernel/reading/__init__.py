"""Reading what a player says against what is open to them. `reader` is the way in, and `parsing` reads exact orders."""
