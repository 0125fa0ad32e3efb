"""The form in which a player words an edict."""

from collections.abc import Callable, Iterator

from rulesets.fourd.content.edicts import GOODS, Edict, Template
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Flow,
    Number,
    Option,
    Refusal,
    SeatChoice,
    Text,
    Values,
    read,
    seat_options,
    who,
)

_MOST = 999
_CAPPED_MONEY = 5
_CAPPED_VP = 3

_MENU = [
    Option(Template.PAY, "Pay", "Someone must give money to someone else"),
    Option(Template.TRUCE, "Truce", "Wars may not be declared", aliases=("no wars",)),
    Option(Template.ARMISTICE, "Armistice", "Current wars end", aliases=("end wars", "end all wars")),
    Option(Template.REWARD, "Reward", "VP for invading nobody"),
    Option(Template.DIVIDEND, "Dividend", "Money each round for those not at war"),
    Option(Template.SHARE, "Share", "The use of all other players' resources"),
    Option(Template.CAP, "Cap", "A limit on the money that may be held"),
    Option(Template.EMBARGO, "Embargo", "No trading at all", aliases=("no trade",)),
    Option(Template.BAN, "Ban", "No trading of one kind of thing"),
    Option(Template.REPEAL, "Repeal", "Remove one edict, or all of them"),
    Option(Template.CUSTOM, "Custom", "Your own words, judged by the GM", aliases=("free text",)),
]

_SPANS = {
    "this": Option("this", "This round", aliases=("this turn",)),
    "next": Option("next", "Next round", aliases=("next turn",)),
    "two": Option(
        "two", "Through the next 2 rounds", aliases=("2 rounds", "two rounds", "for 2 rounds", "for two rounds")
    ),
    "always": Option("always", "The rest of the game", aliases=("always", "forever", "for good")),
}
_SPANS_BY_TEMPLATE = {
    # Trade and income are over for this round by the time the council meets.
    Template.EMBARGO: ("next", "two", "always"),
    Template.BAN: ("always", "next", "two"),
    Template.SHARE: ("always", "next", "two"),
    Template.DIVIDEND: ("always", "next", "two"),
    Template.REWARD: ("always", "this", "next", "two"),
    Template.CAP: ("always", "this", "next", "two"),
    Template.TRUCE: ("this", "next", "two", "always"),
    Template.CUSTOM: ("always", "this", "next", "two"),
}
"""The first is what a proposal gets if it does not say."""


def edict_action(game: FourD, key: str, label: str, do: Callable[[Edict], Flow]) -> Action:
    return Action(
        key,
        label,
        lambda values: _form(game, values),
        do=lambda values: do(drafted(game, values)),
        summary=lambda values: f"Edict: {drafted(game, values).wording(game.round)}",
        check=lambda values: _in_time(game, drafted(game, values)),
        aliases=("edict",),
        example=f"{key} pay {who(game.ring[0])} $3 to {who(game.ring[1])}",
        review=True,
    )


def edict_options(game: FourD) -> list[Option]:
    """Each edict in force, and all of them at once."""
    return [Option("all", "All edicts", aliases=("all",))] + [
        Option(str(edict.number), edict.label, edict.wording(game.round), aliases=(str(edict.number),))
        for edict in game.edicts
    ]


def _in_time(game: FourD, edict: Edict) -> None:
    if edict.first_round > game.options.rounds:
        raise Refusal("That edict would begin next round, and this is the last.")


def _form(game: FourD, values: Values) -> Iterator[Field]:
    yield Choice("template", "Kind of edict", _MENU)
    template = Template(read.choice(values, "template"))
    subjects = [Option("all", "Everyone", aliases=("all", "all players")), *seat_options(game.order)]
    money = _CAPPED_MONEY if game.options.edict_cap else _MOST
    if template is Template.PAY:
        yield Choice("subject", "Who pays", subjects)
        yield Number("amount", "Amount", 1, money, "$")
        payees = [seat for seat in game.order if str(seat) != read.choice(values, "subject")]
        yield SeatChoice("payee", "Who is paid", payees, word="to")
        return
    if template is Template.REPEAL:
        yield Choice("repeals", "Which", edict_options(game))
        return
    # Free text may well begin with a name or "this round", so there the words must be explicit.
    custom = template is Template.CUSTOM
    yield Choice("subject", "Whom it binds", subjects, optional=True, word="binding" if custom else "")
    yield from _what(game, template, money)
    if template in _SPANS_BY_TEMPLATE:
        spans = [_SPANS[span] for span in _SPANS_BY_TEMPLATE[template]]
        yield Choice("span", "How long", spans, optional=True, word="lasting" if custom else "")
    if custom:
        yield Text("text", "The edict", most=300)


def _what(game: FourD, template: Template, money: int) -> Iterator[Field]:
    if template is Template.REWARD:
        yield Number("amount", "Victory points", 1, _CAPPED_VP if game.options.edict_cap else _MOST)
    elif template is Template.DIVIDEND:
        yield Number("amount", "Each round", 1, money, "$")
    elif template is Template.CAP:
        yield Number("amount", "Most that may be held", 0, _MOST, "$")
    elif template is Template.BAN:
        yield Choice("goods", "What", [Option(key, label.capitalize(), aliases=(key,)) for key, label in GOODS.items()])


def drafted(game: FourD, values: Values) -> Edict:
    given = {key: value for key, value in values.items() if key != "span" and value is not None}
    edict = Edict.model_validate({key: value for key, value in given.items() if key == "text" or value != "all"})
    if edict.template in _SPANS_BY_TEMPLATE:
        spans = _SPANS_BY_TEMPLATE[edict.template]
        now = game.round
        span = read.optional_choice(values, "span") or spans[0]
        edict.first_round = now if "this" in spans and span != "next" else now + 1
        edict.last_round = {"this": now, "next": now + 1, "two": now + 2, "always": None}[span]
    return edict
