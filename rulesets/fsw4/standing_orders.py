"""The standing orders that a player may give: a doctrine for each faction, and taking one battle back from it."""

from collections.abc import Iterator

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.rules.doctrine import MOST_DICE, SAFEST, Doctrine, scope_of_choice, topic_of, undecided
from rulesets.fsw4.rules.position import faction_option, unit_option
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Action, Choice, Field, Guide, Number, Option, Seat, Values, listed, read


def standing_orders(game: Fsw4, seat: Seat) -> list[Action]:
    """Nobody has a faction until the Aliens have backed an ideology."""
    if not game.ideology:
        return []
    actions = [_doctrine(game, seat)]
    if any(Doctrine.of(game, seat, faction).mode != "ask" for faction in game.factions_of(seat)):
        actions.append(Doctrine.next_battle_action(game, seat))
    return actions


def in_force(game: Fsw4, seat: Seat) -> dict[str, str]:
    return {
        topic_of(faction): f"{faction.label}. {Doctrine.of(game, seat, faction).wording()}"
        for faction in game.factions_of(seat)
        if topic_of(faction) in game.standing_of(seat)
    }


def _doctrine(game: Fsw4, seat: Seat) -> Action:
    mine = game.factions_of(seat)

    def form(_: Values) -> Iterator[Field]:
        units = [unit_option(unit, 1, f"${unit.cost}, d{unit.die}") for unit in game.pack.unit.values()]
        yield Choice("faction", "Only for", [faction_option(game, faction) for faction in mine], optional=True)
        yield Doctrine.mode_field()
        yield Doctrine.retreat_field()
        yield Number("dice", "Most dice", 1, MOST_DICE, word="dice", optional=True)
        yield Doctrine.casualty_field(units, cheapest_aliases=("none",))
        areas = [Option(area, area, ref=game.chart.refs[area]) for area in game.chart.areas]
        safest = Option(SAFEST, "Safest", "Among friends, or else away from enemies")
        yield Choice("fallback", "Fall back toward", [safest, *areas], word="fallback", optional=True)

    def changed(values: Values) -> dict[Faction, Doctrine]:
        only = read.optional_choice(values, "faction")
        factions = [Faction(only)] if only else mine
        return {faction: Doctrine.of(game, seat, faction).changed(values) for faction in factions}

    def adopt(values: Values) -> None:
        for faction in changed(values):
            Doctrine.amend(game, seat, topic_of(faction), values)

    def summary(values: Values) -> str:
        by_wording: dict[str, list[str]] = {}
        for faction, doctrine in changed(values).items():
            by_wording.setdefault(doctrine.wording(), []).append(faction.label)
        return "\n".join(f"{listed(factions)}. {wording}" for wording, factions in by_wording.items())

    example = "doctrine auto retreat 25 lose Frigate, Destroyer"
    invitations = [Doctrine.invitation(scope_of_choice(game, seat, first)) for first in undecided(game, seat)[:1]]
    return Action(
        "doctrine",
        "Set doctrine",
        form,
        do=adopt,
        summary=summary,
        example=example,
        standing=True,
        guide=Guide(invitations=invitations),
    )
