"""How players of Twilight Imperium talk, with the shorthand of its online tables."""

from collections.abc import Iterator

from rulesets.kernel import Ref, Saying, Seat, Usage, Vocabulary
from rulesets.ti3.content.terms import Strategy
from rulesets.ti3.phases.redeploy import Redeploy
from rulesets.ti3.rules import galaxy
from rulesets.ti3.state import Ti3

_MOVING = "move, mv, send, fly, bring, take, sail"
_COUNTERS = (
    "counter, counters, cc, ccs, token, tokens, command counter, command counters, pool, supply, allocation, new"
)
_PLAYING = "play, pop, use, flip, resolve, trigger, activate, strategic action, strategic, strat, strategy card, sc"
_CARDS = {
    Strategy.POLITICAL: "politics",
    Strategy.TECHNOLOGY: "tech",
    Strategy.DIPLOMACY: "diplo",
    Strategy.LOGISTICS: "logi",
}
_ACTIONS = {
    **{card.lower(): Usage(_CARDS.get(card, ""), filler=f"{_PLAYING}, card, action", final=True) for card in Strategy},
    "pick": Usage(filler="card, strategy, sc, number"),
    "activate": Usage(
        "tactical, tactical action, tac, act, attack, invade, go to, build at, build in, produce at, produce in",
        filler="system, action",
        opens=_MOVING,
    ),
    "transfer": Usage("transfer action", filler="between"),
    "place": Usage("put, lay, play", filler="tile"),
    "load": Usage("pick up, embark, board"),
    "land": Usage(
        "drop, put, place, deploy, commit, send, unload, take, attack",
        filler="down, units, planet",
        unit="ground force",
        repeats=True,
        draft=True,
    ),
    "bombard": Usage("bomb"),
    "done": Usage(filler="moving, landing, movement"),
    "build": Usage(filler="units, production, anything"),
    "research": Usage("get, learn, grab", filler="technology, tech"),
    "buy": Usage("get, take, purchase", filler=f"{_COUNTERS}, follow"),
    "follow": Usage("secondary, do the secondary, use the secondary"),
    "draw": Usage(filler="card, action card, ac"),
    "refresh": Usage("ready, unexhaust"),
    "give": Usage("send, transfer, hand", filler="tg, tgs, trade good, trade goods, goods, good"),
    "offer": Usage("propose", filler="agreement, trade agreement, ta, contract"),
    "play": Usage("use, cast", filler="ac, action card"),
    "claim": Usage("score", filler="objective, public"),
    "allot": Usage("put, gain", filler=_COUNTERS),
    "pools": Usage(filler=_COUNTERS),
    "lose": Usage("sustain, absorb, soak", filler="hit, hits"),
    "usual": Usage("default, auto"),
    "fight": Usage("keep going, continue, keep fighting, carry on, press on, stand, again, no retreat, not retreating"),
    "retreat": Usage("announce retreat, announce a retreat, declare retreat"),
    "bid": Usage("use", filler="votes, vote"),
    "abstain": Usage("no vote, not voting"),
}
_BIG_SHIPS = {"dreadnought": "dreadnought, dreadnoughts, dread, dreads, dn, dr", "War Sun": "war sun, warsun, ws"}
_NAMES: dict[str | Ref, str] = {
    "fighter": "ff, ftr",
    "destroyer": "dest",
    "cruiser": "ca, cl",
    "carrier": "carr",
    "dreadnought": "dreadnaught, dred",
    "ground force": "inf, ground troop, ground unit, soldier, dude, guy, men, army, marine, ground",
    "space dock": "spacedock",
    "PDS": "pds unit",
    "trade good": "tg",
    "Strategy Allocation": "strat",
    "Command Pool": "tactic, tactical, cmd",
    "Fleet Supply": "fs",
    **{card.value: name for card, name in _CARDS.items()},
    **{
        f"{ship} damage": ", ".join(
            phrase.format(name)
            for name in names.split(", ")
            for phrase in (
                "sustain {}",
                "sustain on {}",
                "sustain on the {}",
                "sustain on my {}",
                "sustain the {}",
                "sustain my {}",
                "sustain with {}",
                "sustain damage on {}",
                "sustain damage on the {}",
                "damage {}",
                "damage the {}",
                "damage my {}",
                "damage on {}",
                "{} sustains",
                "{} sustain",
                "{} hit",
                "{} damage",
                "{} takes a hit",
                "hit on the {}",
            )
        )
        + ", sustain, sustain damage"
        for ship, names in _BIG_SHIPS.items()
    },
}
_LEADS = {
    "paying": "pay, paid, pay with, paying with, paid with, paid by, with, using, "
    "exhaust, exhausting, spend, spending, tap",
    "with": "carry, loaded with, and load, picking up",
    "strategy": "strat, strategic, sa",
    "command": "tactic, tactics, tactical, cmd, cp",
    "fleet": "fs",
}
_SAYINGS = (
    *(
        Saying(card.lower(), "strategic action, strategy card, strategic, my sc, my card", filler=_PLAYING)
        for card in Strategy
    ),
    Saying("pass", "no sabo, no sabotage, no sab, no reaction, no response, no cards, no whens, no afters", sure=True),
    Saying("done", "no movement, no moves, no move, stay put", at="ti3.manoeuvre"),
    Saying("deploy", "keep, as is, default, no change, no changes"),
)


def vocabulary(game: Ti3, seat: Seat) -> Vocabulary:
    gain = sum(step.gain for step in game.pending(Redeploy) if step.seat == seat)
    deploy = Usage("put, add, place, gain, set", filler=_COUNTERS, fresh=gain, figures=("command", "fleet", "strategy"))
    move = Usage(_MOVING, filler=f"ships, fleet, units, in, load, aboard, on board, {_destinations(game)}", draft=True)
    return Vocabulary(
        actions={**_ACTIONS, "move": move, "deploy": deploy, "pass": Usage(final=_is_turn(game, seat))},
        sayings=(*_SAYINGS, *_commitments(game, seat)),
        names={**_NAMES, **_places(game, seat)},
        leads=_LEADS,
        players={other: player.race for other, player in enumerate(game.players) if player.race},
        doubtful="ca, everything",
    )


def _is_turn(game: Ti3, seat: Seat) -> bool:
    """Passing on one's own turn is for the whole round."""
    return game.phase == "action" and any(step.tag == "ti3.take_turn" for step in game.main.steps[-1:])


def _places(game: Ti3, seat: Seat) -> dict[str | Ref, str]:
    places: dict[str | Ref, str] = {}
    if "Mecatol Rex" in game.worlds:
        places[Ref("system", game.worlds["Mecatol Rex"].system)] = "mr, rex, centre, center"
    if home := game.players[seat].home:
        places[Ref("system", home)] = "home, home system, my home, my home system, hs, homeworld"
    return places


def _destinations(game: Ti3) -> str:
    """Where the ships are going needs no saying."""
    systems = game.activation.systems if game.activation else ()
    options = [galaxy.system_option(game, system) for system in systems]
    names = [name for option in options for name in (option.label, *option.aliases)]
    names += [name.split()[0] for name in names]
    return ", ".join(f"{lead} {name}" for name in names for lead in ("to", "into"))


def _commitments(game: Ti3, seat: Seat) -> Iterator[Saying]:
    council = game.council
    if council is None or not council.agenda:
        return
    tokens = council.tokens.get(seat, 0)
    yield Saying("bid", "all", {"amount": tokens}, at="ti3.commit", sure=True, filler="in")
    for side, words in (("for", "for, yes, aye"), ("against", "against, no, nay")):
        if council.votes.get(seat) is None and not council.committed:
            yield Saying("pledge", words, {"agenda": council.agenda, "choice": side}, filler="vote, votes, commit")
