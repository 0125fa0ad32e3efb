"""Standing orders about one card or power: be asked when it could be used, or have it played at the first chance."""

from rulesets.kernel import Action, Choice, Guide, Move, Option, Seat, Shortcut, Standing, Values, move, read
from rulesets.ti3.content.rows import ActionCard, Power, Usable
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.rules.hands import WINDOW_KINDS, armed_topic, is_passed_over, watch_topic
from rulesets.ti3.state import Ti3


def readiness_actions(game: Ti3, seat: Seat) -> list[Action]:
    cards = [card for card in map(game.pack.action.__getitem__, dict.fromkeys(game.hands[seat])) if _reacts(card)]
    powers = [power for power in game.pack.powers if _reacts(power) and game.has(seat, Trait.POWER, power.name)]
    actions = [_watch(game, seat, [*cards, *powers])] if cards or powers else []
    if cards:
        actions.append(_arm(game, seat, cards))
    return actions


def _reacts(row: Usable) -> bool:
    return any(timing in WINDOW_KINDS for timing in row.when)


def _called(row: Usable) -> str:
    return f'"{row.label}"' if isinstance(row, Power) else row.name


def _watch(game: Ti3, seat: Seat, rows: list[Usable]) -> Action:
    by_name = {row.name: row for row in rows}

    def wording(values: Values) -> str:
        row = by_name[read.choice(values, "card")]
        return f"Ask me when I could {'use' if isinstance(row, Power) else 'play'} {_called(row)}"

    def store(values: Values) -> None:
        name = read.choice(values, "card")
        game.set_standing(seat, armed_topic(name), None)
        game.set_standing(seat, watch_topic(name), Standing(move=Move(action="watch"), text=wording(values)))

    options = [Option(row.name, row.label if isinstance(row, Power) else row.name) for row in rows]
    missed = [move("watch", card=row.name) for row in rows if is_passed_over(game, seat, row)]
    return Action(
        "watch",
        "Ask me about one card",
        [Choice("card", "Card or ability", options)],
        do=store,
        summary=wording,
        example=f"watch {options[0].label}",
        standing=True,
        guide=Guide(invitations=[Shortcut(wording(order.values), order) for order in missed]),
    )


def _arm(game: Ti3, seat: Seat, cards: list[ActionCard]) -> Action:
    def wording(values: Values) -> str:
        name = read.choice(values, "card")
        text = f"Play {name} for me at the first chance"
        if game.pack.action[name].targets:
            text += ", and ask me if it could be aimed in more than one way"
        return text

    def store(values: Values) -> None:
        name = read.choice(values, "card")
        order = Standing(move=move("play", card=name), once=True, text=wording(values))
        game.set_standing(seat, armed_topic(name), order)

    form = [Choice("card", "Card", [Option(card.name, card.name, card.text) for card in cards])]
    example = f"arm {cards[0].name}"
    return Action("arm", "Arm a card", form, do=store, summary=wording, example=example, review=True, standing=True)
