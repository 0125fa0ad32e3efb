"""The basic computer player, which follows rules of thumb."""
