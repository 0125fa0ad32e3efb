"""The parts that the stored state is made of."""

from pydantic import BaseModel

from rulesets.kernel import Seat
from rulesets.ti3.content.terms import Pool, Rank, Strategy
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import Force, Unit


class Leader(BaseModel):
    """On a planet, or in a system aboard a kind of ship. With no place it is a captive, or dead."""

    rank: Rank
    place: str = ""
    ship: Unit | None = None
    captor: Seat | None = None


class Deeds(BaseModel):
    """What a player has done this round, where a rule asks."""

    passed: bool = False
    skipped: bool = False
    merciless: bool = False
    fighters_bought: int = 0
    docks_used: list[str] = []
    settled: list[str] = []
    """Neutral planets taken by a landing since the player's last turn began."""
    takers: list[Seat] = []
    """Who has taken a planet from the player since then."""
    reminded: int = 0


class Player(BaseModel):
    race: str = ""
    home: str = ""
    points: int = 0
    goods: int = 0
    pools: dict[Pool, int] = dict.fromkeys(Pool, 0)
    techs: list[str] = []
    abilities: list[str] = []
    strategies: list[Strategy] = []
    had_initiative: bool = False
    leaders: list[Leader] = []
    claimed: list[str] = []
    secret_shown: str = ""
    secret_round: int = 0
    eliminated: bool = False
    betrayed_by: list[Seat] = []
    """Who has attacked them despite a trade agreement. No rule reads it, but a computer player does."""
    deeds: Deeds = Deeds()


class Hold(BaseModel):
    """Ships that were loaded together, by kind, and the ground forces and PDS that are somewhere aboard them."""

    ships: Force
    cargo: Force


class System(BaseModel):
    """A fleet holds the ground forces and PDS that its ships carry."""

    tile: str
    counters: list[Seat] = []
    fleets: dict[Seat, Force] = {}
    holds: dict[Seat, list[Hold]] = {}
    """Which ships of each fleet carry what. Cargo that no hold lists is aboard the other ships."""
    found_wormholes: list[str] = []


class World(BaseModel):
    """A planet in play. `taken`, `dock_built` and `shielded_until` are rounds."""

    system: str
    owner: Seat | None = None
    exhausted: bool = False
    units: Force = {}
    taken: int = 0
    dock_built: int = 0
    shielded_until: int = 0
    irradiated: bool = False
    unexplored: bool = False
    """A domain counter lies face down on it."""
    locals: int = 0
    """Hostile Locals, who fight every landing."""
    biohazard: bool = False


class Agreement(BaseModel):
    """The contract that each of the two partners gave. A `fresh` one pays nothing yet."""

    gave: dict[Seat, int]
    fresh: bool = False

    def partner(self, seat: Seat) -> Seat:
        return next(other for other in self.gave if other != seat)


class Lasting(BaseModel):
    """A modifier in force, for one seat or for all."""

    source: str
    span: Span
    trait: Trait
    seat: Seat | None = None
    subject: str = ""
    amount: int = 1
    since: int = 0


class Law(BaseModel):
    name: str
    elected: list[str] = []


class Landing(BaseModel):
    """Units stay counted in their fleet until they hold the planet or die. Leaders are given by index."""

    units: Force = {}
    leaders: list[int] = []
    guns: Force = {}
    bacteria: bool = False


class Activation(BaseModel):
    """The tactical action under way, or with `other`, the transfer."""

    seat: Seat
    system: str
    other: str = ""
    moves: list[str] = []
    arrived: dict[str, Force] = {}
    """What has already moved, by the system that it is now in."""
    passage: dict[Seat, bool] = {}
    """Whether each player who was asked lets a Diplomat's fleet through."""
    silent: str = ""
    silent_from: str = ""
    landings: dict[str, Landing] = {}
    mines: dict[Seat, int] = {}
    """Hits that each opponent will add to their first round of battle."""
    probed: list[str] = []
    razing: Force = {}
    """The ships that have razed a planet, and so cannot bombard."""

    @property
    def systems(self) -> tuple[str, ...]:
        return (self.system, self.other) if self.other else (self.system,)


Modifier = tuple[str, int]
"""What changes a roll, and by how much."""


class Die(BaseModel):
    unit: Unit
    need: int
    face: int = 0
    modifiers: list[Modifier] = []
    """They are already counted in `need`."""
    settled: bool = False
    """The chance to roll it again has passed."""

    @property
    def hit(self) -> bool:
        return self.face >= self.need


class Fight(BaseModel):
    """A space battle, or with `planet`, an invasion."""

    id: int
    system: str
    attacker: Seat
    defender: Seat
    planet: str = ""
    round: int = 1
    over: bool = False
    rolling: bool = False
    """The dice on the table are a round's, and not a barrage or a bombardment."""
    by_doctrine: list[Seat] = []
    in_person: list[Seat] = []
    """Who has been waited for."""
    by_order: list[Seat] = []
    """Whose doctrine has answered."""
    invested: dict[Seat, int] = {}
    """The last round in which each side played a card or used an ability."""
    retreats: dict[Seat, str] = {}
    shields: dict[Seat, int] = {}
    breach: dict[Seat, int] = {}
    runs: dict[Seat, list[int]] = {}
    """The fighters that each side has sent on a Sabotage Run, against each War Sun."""
    just_damaged: dict[Seat, Force] = {}
    dead: int = 0
    fallen: dict[Seat, int] = {}
    """Dead that Gen Synthesis has yet to roll for. Only a stored game has any: a new death is rolled for at once."""
    began: dict[Seat, Force] = {}
    owned: dict[Seat, Force] = {}
    """All that each side had on the board at the start."""
    fled: dict[Seat, str] = {}
    ending: list[str] = []
    """What the table was told that also belongs in the report."""

    @property
    def sides(self) -> tuple[Seat, Seat]:
        return self.attacker, self.defender

    def foe(self, seat: Seat) -> Seat:
        return self.defender if seat == self.attacker else self.attacker


class Council(BaseModel):
    slate: list[str] = []
    undrawn: int = 0
    """Agendas that are still to be drawn, one at a time, at a table with no vote tokens."""
    agenda: str = ""
    offered: str = ""
    """The agenda that players have had their chance to react to."""
    number: int = 0
    tokens: dict[Seat, int] = {}
    committed: dict[Seat, int] = {}
    votes: dict[Seat, list[str]] = {}
    president: Seat | None = None
    """Decides this agenda alone."""
