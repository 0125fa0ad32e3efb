"""The form in which a player words an edict."""

from collections.abc import Callable, Iterator

from rulesets.fourd.content.edicts import GOODS, Edict, Template
from rulesets.fourd.content.signs import card_option
from rulesets.fourd.state import FourD
from rulesets.kernel import (
    Action,
    Choice,
    Field,
    Flow,
    Guide,
    Number,
    Option,
    Popup,
    Refusal,
    Seat,
    SeatChoice,
    Shortcut,
    Text,
    Values,
    move,
    read,
    seat_options,
    who,
)

_MOST = 999
_CAPPED_MONEY = 5
_CAPPED_VP = 3

_MENU = [
    Option(Template.PAY, "Pay", "Someone must give money to someone else"),
    Option(Template.HANDOVER, "Handover", "Someone must hand a card to someone else", aliases=("hand over",)),
    Option(Template.FINE, "Fine", "Money is paid to the bank at once"),
    Option(Template.GRANT, "Grant", "The bank pays out at once"),
    Option(Template.TRUCE, "Truce", "Wars may not be declared", aliases=("no wars",)),
    Option(Template.ARMISTICE, "Armistice", "Current wars end", aliases=("end wars", "end all wars")),
    Option(Template.REWARD, "Reward", "VP for invading nobody"),
    Option(Template.DIVIDEND, "Dividend", "Money each round for those not at war"),
    Option(Template.SHARE, "Share", "The use of all other players' resources"),
    Option(Template.CAP, "Cap", "A limit on the money that may be held"),
    Option(Template.EMBARGO, "Embargo", "No trading at all", aliases=("no trade",)),
    Option(Template.BAN, "Ban", "No trading of one kind of thing"),
    Option(Template.REPEAL, "Repeal", "Remove one edict, or all of them"),
    Option(Template.CUSTOM, "Custom", "Your own words, judged by the GM or the table", aliases=("free text",)),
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


def edict_action(game: FourD, seat: Seat, key: str, label: str, do: Callable[[Edict], Flow]) -> Action:
    richest = max(game.others(seat), key=lambda other: game.empires[other].money)
    return Action(
        key,
        label,
        lambda values: _form(game, values),
        do=lambda values: do(drafted(game, values)),
        summary=lambda values: f"Edict: {drafted(game, values).wording(game.round)}",
        check=lambda values: _in_time(game, drafted(game, values)),
        aliases=("edict",),
        example=f"{key} pay {who(richest)} $2 to {who(seat)}",
        review=True,
        guide=Guide(popup=lambda values: _popup(game, seat, values), covered=key == "propose"),
    )


def edict_shortcuts(game: FourD) -> list[Shortcut]:
    """Each kind that could do something now."""
    idle = {Template.ARMISTICE: not game.wars, Template.REPEAL: not game.edicts}
    if game.round >= game.options.rounds:
        idle |= {template: True for template, spans in _SPANS_BY_TEMPLATE.items() if "this" not in spans}
    return [
        Shortcut(
            kind.label,
            move("propose", template=str(kind.value)),
            popup=kind.value != Template.HANDOVER,
            menu="Propose an edict…",
            detail=kind.detail,
        )
        for kind in _MENU
        if not idle.get(Template(kind.value))
    ]


def _popup(game: FourD, seat: Seat, values: Values) -> Popup:
    """All of a kind's blanks at once, with what a proposal gets if it does not say."""
    if "template" not in values:
        return Popup([])
    template = Template(read.choice(values, "template"))
    fields = list(_form(game, {"template": template, "subject": "all"}))[1:]
    start = {"payee": str(seat)} if template is Template.PAY else {"subject": "all"}
    if template in _SPANS_BY_TEMPLATE:
        start["span"] = _SPANS_BY_TEMPLATE[template][0]
    return Popup(fields, start=start)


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
    if template is Template.HANDOVER:
        yield SeatChoice("subject", "Whose card", [seat for seat in game.order if game.held(seat)], infer=True)
        giver = read.seat(values, "subject")
        yield Choice("card", "Card", [card_option(game.pack, holding.card) for holding in game.held(giver)])
        yield SeatChoice("payee", "Who gets it", game.others(giver), word="to")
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
    elif template in (Template.FINE, Template.GRANT):
        yield Number("amount", "Amount", 1, money, "$")
    elif template is Template.CAP:
        yield Number("amount", "Most that may be held", 0, _MOST, "$")
    elif template is Template.BAN:
        yield Choice("goods", "What", [Option(key, label.capitalize(), aliases=(key,)) for key, label in GOODS.items()])


def drafted(game: FourD, values: Values) -> Edict:
    given = {key: value for key, value in values.items() if key != "span" and value is not None}
    edict = Edict.model_validate(
        {key: value for key, value in given.items() if key in ("text", "card") or value != "all"}
    )
    if edict.template in _SPANS_BY_TEMPLATE:
        spans = _SPANS_BY_TEMPLATE[edict.template]
        now = game.round
        span = read.optional_choice(values, "span") or spans[0]
        edict.first_round = now if "this" in spans and span != "next" else now + 1
        edict.last_round = {"this": now, "next": now + 1, "two": now + 2, "always": None}[span]
    return edict
