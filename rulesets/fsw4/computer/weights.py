"""What the smart computer player thinks that things are worth, in dollars."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    point: float = 10
    """Holding a system, apart from its income."""
    income: float = 0.7
    """Each dollar that a system will pay in the next few turns."""
    yard: float = 10
    """A Fortress or Hive near the front."""
    insecure: float = 0.75
    """The share of its worth that a system keeps if the enemy can reach it."""
    ship_turn: float = 0.3
    """What a ship could have done in place of joining an operation."""
    thrift: float = 0.42
    """Operations are ranked by their gain, over their number of ships to this power."""
    opening: float = 0.22
    """Clearing an area, as a share of the worth of the systems round it."""
    exposure: float = 0.4
    """Each dollar of ships that the enemy's reply should destroy."""
    shield: float = 0.16
    """Holding an area, as a share of the worth of the friendly systems round it."""
    advance: float = 0.026
    """Each ship in an area, as a share of the worth of what it could take from there."""
    lift: float = 0.9
    """Each ship that stands where it can bring up a unit."""
    garrison: float = 0.33
    """The first unit on a threatened system, as a share of the system's worth."""
    peril: float = 0.55
    """How likely an enemy that could destroy a new Fortress is to try."""
    reserve: float = 3
    """The spare troops to have within reach of a yard."""
    troops: float = 0.22
    """The share of a purse that may go on troops while there are ships to buy."""
    escorts: float = 1.5
    """The cheap units to buy for each of the best."""
    hives: float = 2
    """The most Hives to grow in a turn."""
    scorpions: float = 1
    """The spare Scorpions that a system at the front keeps from becoming Serpents."""
    odds: float = 0.55
    """The least chance at which to attack."""
    retreat: int = 25
    """The doctrine's percentage."""


WEIGHTS = Weights()
