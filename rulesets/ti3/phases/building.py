"""Building the galaxy, by the players' hands or by the bot's."""

from collections.abc import Iterator
from itertools import combinations

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Ref,
    Seat,
    Step,
    Turn,
    Values,
    listed,
    read,
    strong,
    who,
)
from rulesets.ti3.content import galaxy_line, hexes
from rulesets.ti3.content.pack import TILES_NEEDED
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3

_CLOSENESS = ({1: 3}, {1: 3, 2: 2, 3: 1})
"""Two ways to weigh a tile by its distance from a home: what is next door, and the whole neighbourhood."""


def _gaps(game: Ti3) -> list[str]:
    return [system for system in hexes.board(game.seat_count) if system not in (*game.systems, game.face_down)]


def is_built_by_hand(game: Ti3) -> bool:
    return game.options.galaxy == "build" and not game.options.map


def deal_tiles(game: Ti3) -> None:
    if game.options.map:
        return
    pack, box = game.pack, game.tile_box
    tiles = game.chance.shuffled(box.name, pack.loose_tiles())[:TILES_NEEDED]
    if game.seat_count == 3:
        featureless = (name for name in tiles if not (pack.tile[name].special or pack.tile[name].wormhole))
        blank = [name for name in featureless if not pack.planets_on[name]]
        asteroids = [name for name in tiles if pack.tile[name].kind == "asteroids"]
        for name in blank[:3] + asteroids[:1]:
            tiles.remove(name)
    wanted = len(hexes.board(game.seat_count)) - 1 - game.seat_count
    box.cards = game.chance.shuffled(box.name, tiles)[:wanted]
    if game.options.galaxy == "build":
        for seat in game.seats:
            game.tile_hands[seat] = sorted(box.draw(game, wanted // game.seat_count))
            game.tell((seat,), f"Your tiles: {listed(game.tile_hands[seat])}.")


def build_galaxy(game: Ti3) -> Flow:
    if not is_built_by_hand(game):
        if game.options.map:
            _, layout = galaxy_line.read(game.pack, game.options.map)
        else:
            layout = fair_layout(game, _gaps(game), game.tile_box.draw(game, len(_gaps(game))))
        for system, name in layout.items():
            galaxy.lay(game, system, name)
        game.announce("The galaxy is laid out: see /board.")
        return None
    if game.tile_box.cards:
        game.face_down = game.chance.pick("tiles", hexes.BESIDE[hexes.CENTRE])
        game.announce(f"A tile lies face down at {game.face_down} until the galaxy is built.")
    seats = game.clockwise(game.speaker)
    placings: list[Step[Ti3]] = []
    for _ in game.tile_hands[game.speaker]:
        placings += [PlaceTile(seat=seat) for seat in seats]
        seats.reverse()
    return [*placings, TurnUp()]


def fair_layout(game: Ti3, gaps: list[str], tiles: list[str]) -> dict[str, str]:
    """Swap tiles for as long as that evens out the planets near each home, and keeps special tiles apart."""
    pack = game.pack
    homes = hexes.HOMES[game.seat_count]
    layout = dict(zip(gaps, tiles, strict=True))
    pulls = [
        [[(gap, weights[far]) for gap in gaps if (far := hexes.distance(gap, home)) in weights] for home in homes]
        for weights in _CLOSENESS
    ]
    # Resources and influence ride together as one complex number, so that each is evened out separately.
    rows = {tile: [pack.planet[planet] for planet in pack.planets_on[tile]] for tile in tiles}
    worth = {tile: sum(complex(row.resources, row.influence) for row in planets) for tile, planets in rows.items()}
    special = {tile for tile in tiles if pack.tile[tile].special}

    def spread(shares: list[complex]) -> float:
        return sum(abs(share - sum(shares) / len(shares)) ** 2 for share in shares)

    def unfairness() -> float:
        reds = [gap for gap, tile in layout.items() if tile in special]
        touching = sum(other in hexes.BESIDE[one] for one, other in combinations(reds, 2))
        shares = ([sum(weight * worth[layout[gap]] for gap, weight in near) for near in pull] for pull in pulls)
        return 1000 * touching + sum(map(spread, shares))

    best = unfairness()
    for one, other in [*combinations(gaps, 2)] * 2:
        layout[one], layout[other] = layout[other], layout[one]
        if (score := unfairness()) < best - 1e-6:
            best = score
        else:
            layout[one], layout[other] = layout[other], layout[one]
    return layout


class PlaceTile(Turn[Ti3], tag="ti3.place_tile"):
    def places(self, game: Ti3) -> dict[str, list[str]]:
        """Where each tile that may be played could go."""
        pack = game.pack
        gaps = _gaps(game)
        hand = list(dict.fromkeys(game.tile_hands[self.seat]))
        ring = [gap for gap in gaps if hexes.RING[gap] == min(hexes.RING[other] for other in gaps)]
        apart = [gap for gap in ring if not any(galaxy.tile(game, near).special for near in galaxy.beside(game, gap))]
        if self.seat in game.laid_blank:
            hand = [tile for tile in hand if pack.planets_on[tile]] or hand
        found = {tile: apart if pack.tile[tile].special else ring for tile in hand}
        return {tile: gaps for tile, gaps in found.items() if gaps} or dict.fromkeys(hand, ring)

    def run(self, game: Ti3) -> Flow:
        hand, gaps = game.tile_hands[self.seat], _gaps(game)
        if not (hand and gaps):
            return None
        return self._place(game, hand[0], gaps[0]) if len(gaps) == 1 else WAIT

    def title(self, game: Ti3) -> str:
        return "place a tile"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        places, home = self.places(game), game.players[seat].home

        def option(tile: str) -> Option:
            rows = [game.pack.planet[planet] for planet in game.pack.planets_on[tile]]
            detail = ", ".join(
                f"{row.name} {row.resources}/{row.influence} {row.specialty or ''}".strip() for row in rows
            )
            barred = ""
            if tile not in places:
                barred = (
                    "After a tile with no planet you must place one with a planet, and special tiles may not touch."
                )
            return Option(tile, tile, detail, game.pack.planets_on[tile], barred=barred, ref=Ref("tile", tile))

        def form(values: Values) -> Iterator[Field]:
            yield Choice("tile", "Tile", [option(tile) for tile in dict.fromkeys(game.tile_hands[seat])])
            gaps = sorted(places[read.choice(values, "tile")], key=lambda gap: hexes.distance(gap, home))
            yield Choice(
                "at",
                "Where",
                [
                    Option(gap, gap, f"{hexes.distance(gap, home)} from your home", ref=Ref("system", gap))
                    for gap in gaps
                ],
                word="at",
            )

        def place(values: Values) -> Flow:
            return self._place(game, read.choice(values, "tile"), read.choice(values, "at"))

        tile, gaps = next(iter(places.items()))
        action = Action(
            "place",
            "Place",
            form,
            do=place,
            bare=True,
            example=f"place {tile} at {gaps[0]}",
        )
        text = f"Place a tile. Rings fill from the centre out. Your home is {home}. Planets read resources/influence."
        return Ask(text, [action], Move(action="place", values={"tile": tile, "at": gaps[0]}))

    def _place(self, game: Ti3, tile: str, system: str) -> Flow:
        seat = self.seat
        hand = game.tile_hands[seat]
        blank = not game.pack.planets_on[tile]
        if blank and seat in game.laid_blank:
            game.announce(f"{who(seat)} shows a hand with no planet: {listed(hand)}.")
        hand.remove(tile)
        game.laid_blank = [other for other in game.laid_blank if other != seat]
        if blank:
            game.laid_blank.append(seat)
        galaxy.lay(game, system, tile)
        game.announce(f"{who(seat)} places {strong(tile)} at {system}.")
        return None


class TurnUp(Step[Ti3], tag="ti3.turn_up"):
    def run(self, game: Ti3) -> Flow:
        if game.face_down:
            (tile,) = game.tile_box.draw(game) or game.pack.loose_tiles()[-1:]
            galaxy.lay(game, game.face_down, tile)
            game.announce(f"The tile at {game.face_down} is turned up: {strong(tile)}.")
        game.face_down = ""
        game.laid_blank = []
        game.tile_hands = {}
        return None
