"""The smart computer player, which works toward its objectives and weighs what its rivals could do."""
