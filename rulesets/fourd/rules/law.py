"""Edicts in force: enacting, expiring and breaking them, and the penalties that follow."""

from collections.abc import Sequence

from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.state import Award, FourD
from rulesets.kernel import Seat, listed, strong, who


def enact(game: FourD, edict: Edict) -> None:
    game.edicts_passed += 1
    edict.number = game.edicts_passed
    bound = list(filter(edict.covers, game.order))
    match edict.template:
        case Template.PAY if edict.payee is not None:
            for payer in filter(edict.covers, game.others(edict.payee)):
                paid = game.lose(payer, edict.amount)
                game.announce(f"{who(payer)} gives ${paid} to {who(edict.payee)}.")
                game.gain(edict.payee, paid)
        case Template.HANDOVER if edict.payee is not None:
            _hand_over(game, edict.card, bound[0], edict.payee)
        case Template.FINE:
            game.announce(f"{listed(f'{who(seat)} pays ${game.lose(seat, edict.amount)}' for seat in bound)}.")
        case Template.GRANT:
            game.announce(f"The bank gives ${edict.amount} to {listed(map(who, bound))}.")
            for seat in bound:
                game.gain(seat, edict.amount)
        case Template.ARMISTICE:
            end_wars(game, edict.subject)
        case Template.REPEAL:
            repeal(game, edict.repeals)
        case _:
            _record(game, edict)


def _hand_over(game: FourD, card: str, giver: Seat, taker: Seat) -> None:
    if any(holding.card == card for holding in game.held(giver)):
        game.hand_over(card, giver, taker)
        game.announce(f"{who(giver)} hands {card} to {who(taker)}.")
    else:
        game.announce(f"{who(giver)} no longer has {card}, so nothing is handed over.")


def _record(game: FourD, edict: Edict) -> None:
    _supersede_rewards(game, edict)
    game.edicts.append(edict)
    game.announce(f"It is recorded as {edict.label}.")
    enforce_caps(game)
    if edict.template is Template.CUSTOM:
        game.refer_to_gm(
            f"I cannot run {edict.label}, so it is the GM's to carry out (/gm adjust, /gm move) and to enforce "
            "(/gm penalize). Without a GM, any player can put a breach of it to the table, under More…"
        )


def replaced_by(game: FourD, newer: Edict) -> str:
    """Name the rewards that a new one would take the place of, since that can cost points."""
    return " ".join(
        f"It replaces the {older.amount} VP of {older.label} for {listed(map(who, seats))}."
        for older, seats in _overlaps(game, newer)
    )


def _overlaps(game: FourD, newer: Edict) -> list[tuple[Edict, list[Seat]]]:
    rewards = [older for older in game.edicts if older.template is newer.template is Template.REWARD]
    shared = [(older, [seat for seat in game.seats if newer.covers(seat) and older.covers(seat)]) for older in rewards]
    return [(older, seats) for older, seats in shared if seats]


def _supersede_rewards(game: FourD, newer: Edict) -> None:
    for older, seats in _overlaps(game, newer):
        older.forfeited += seats
    _drop_unearnable(game)


def _drop_unearnable(game: FourD) -> None:
    game.edicts = [edict for edict in game.edicts if any(map(edict.covers, game.seats))]


def repeal(game: FourD, number: int | None) -> None:
    """Remove one edict, or with None all of them."""
    removed = [edict for edict in game.edicts if number in (None, edict.number)]
    game.edicts = [edict for edict in game.edicts if edict not in removed]
    for edict in removed:
        game.announce(f"{edict.label} is repealed: {edict.wording(game.round)}")
    if not removed:
        game.announce("There was no edict to remove.")
    enforce_caps(game)


def enforce_caps(game: FourD) -> None:
    for seat in game.order:
        game.gain(seat, 0)


def expire_edicts(game: FourD) -> None:
    """At the end of a round. A reward whose term has been served is earned for good."""
    for edict in [edict for edict in game.edicts if edict.last_round == game.round]:
        game.edicts.remove(edict)
        game.announce(f"{edict.label} has run its course.")
        if edict.template is Template.REWARD:
            for seat in filter(edict.covers, game.order):
                game.empires[seat].awards.append(Award(source="edict", vp=edict.amount))
                game.announce(f"{who(seat)} has earned its {edict.amount} VP.")


def forfeit_rewards(game: FourD, invader: Seat) -> None:
    for edict in game.binding(Template.REWARD, invader):
        edict.forfeited.append(invader)
        game.announce(f"{who(invader)} forfeits the {edict.amount} VP of {edict.label}.")
    _drop_unearnable(game)


def end_wars(game: FourD, seat: Seat | None) -> None:
    """End one seat's wars, or with None all wars."""
    ended = [war for war in game.wars if seat is None or seat in war.sides]
    for war in ended:
        make_peace(game, war.declarer, war.target)
    if not ended:
        game.announce("There was no war to end.")


def make_peace(game: FourD, one: Seat, other: Seat) -> None:
    game.wars = [war for war in game.wars if war.sides != {one, other}]
    game.empires[one].peace_made_with.append(other)
    game.empires[other].peace_made_with.append(one)
    game.announce(f"{who(one)} and {who(other)} are at peace.")


def breach_warning(game: FourD, broken: Sequence[Edict]) -> str:
    if not broken:
        return ""
    edicts = " ".join(f"This breaks {edict.label}: {edict.wording(game.round)}" for edict in broken)
    return f"{edicts} You would be Penalized, {_price(game)}."


def punish_breach(game: FourD, seat: Seat, broken: Sequence[Edict]) -> None:
    if broken:
        penalize(game, seat, f"breaks {listed(edict.label for edict in broken)} and ")


def penalize(game: FourD, seat: Seat, offence: str = "") -> None:
    empire = game.empires[seat]
    empire.penalized_rounds = sorted({*empire.penalized_rounds, game.round + 1})
    game.announce(f"{who(seat)} {offence}is {strong('Penalized')}, {_price(game)}.")


def penalize_now(game: FourD, seat: Seat) -> None:
    """For a breach that the GM judges late. A vote that the seat has cast in an open ballot no longer counts."""
    empire = game.empires[seat]
    empire.penalized_rounds = sorted({*empire.penalized_rounds, game.round})
    game.announce(f"{who(seat)} is {strong('Penalized')}, with no edict and no vote in round {game.round}, from now.")


def lift_penalties(game: FourD, seat: Seat) -> None:
    game.empires[seat].penalized_rounds = []
    for war in game.illegal_wars(seat):
        war.illegal = False


def penalties(game: FourD, seat: Seat) -> list[str]:
    """Each cause of a penalty that is running or yet to run."""
    causes = [
        f"in round {number} for a breach"
        for number in game.empires[seat].penalized_rounds
        if game.round <= number <= game.options.rounds
    ]
    return causes + [f"until peace with {who(war.target)}" for war in game.illegal_wars(seat)]


def _price(game: FourD) -> str:
    if game.round >= game.options.rounds:
        return "which costs nothing in the last round"
    return f"with no edict and no vote in round {game.round + 1}"
