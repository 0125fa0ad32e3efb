"""The smart computer player, which plans each round in points and then trades toward that plan."""
