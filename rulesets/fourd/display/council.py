"""The council: edicts that are proposed, whom they would touch, and how things stand."""

from collections.abc import Collection, Sequence

from rulesets.fourd.content.edicts import Edict, Template
from rulesets.fourd.display.diplomacy import edict_wording, promises, wars_and_edicts, wars_in_words
from rulesets.fourd.display.standings import standings, standings_in_words
from rulesets.fourd.display.tiles import as_many_as_fit, page
from rulesets.fourd.display.wording import signed, stage
from rulesets.fourd.phases.council import Motion, voters
from rulesets.fourd.state import FourD, War
from rulesets.kernel import Scene, Seat, counted, draw, icons, theme


def floor(game: FourD, title: str, *, lit: Collection[Seat] = (), war: War | None = None) -> Scene:
    """For a choice of war or peace, or of an edict that is not yet worded."""
    parts = [standings(game, lit=lit), wars_and_edicts(game, war)]
    alt = f"{standings_in_words(game)}. {wars_in_words(game)}"
    return page(title, stage(game), parts, alt, corner=draw.draft_chip() if war else None)


def ledger(game: FourD, seat: Seat) -> list[Scene]:
    panel = promises(game, seat, 500)
    return (
        [page("Your promises", "Recorded, never enforced", [panel], "The promises made by you and to you.")]
        if panel.height
        else []
    )


def motions(game: FourD, put: Sequence[Motion], *, drafted: bool = False, accepted: Collection[int] = ()) -> Scene:
    """Several motions are numbered from 1, and `accepted` holds such numbers."""
    scrolls = [
        _scroll(game, motion, place if len(put) > 1 else None, lit=drafted or place in accepted)
        for place, motion in enumerate(put, 1)
    ]
    notes = effects(game, put[0].edict) if len(put) == 1 else {}
    parts = [as_many_as_fit(scrolls, 700, len(scrolls)), standings(game, notes=notes), wars_and_edicts(game)]
    voting = len(voters(game))
    subtitle = stage(game, f"{voting // 2 + 1} of {counted(voting, 'vote')} to pass")
    proposed = edict_wording(game, put[0].edict) if len(put) == 1 else f"{len(put)} edicts are proposed."
    corner = draw.draft_chip() if drafted or accepted else None
    title = "Your edict" if drafted else "Before the council"
    return page(title, subtitle, parts, f"{proposed} {standings_in_words(game)}.", corner=corner)


def effects(game: FourD, edict: Edict) -> dict[Seat, str]:
    """What passing an edict would mean for each seat, as things stand."""
    money = {seat: game.empires[seat].money for seat in game.seats if edict.covers(seat)}
    match edict.template:
        case Template.PAY if edict.payee is not None:
            paid = {seat: min(cash, edict.amount) for seat, cash in money.items() if seat != edict.payee}
            return {seat: f"Pays ${share}" for seat, share in paid.items()} | {
                edict.payee: f"Gets ${sum(paid.values())}"
            }
        case Template.HANDOVER if edict.payee is not None:
            return dict.fromkeys(money, "Loses the card") | {edict.payee: "Gets the card"}
        case Template.FINE:
            return {seat: f"Pays ${min(cash, edict.amount)}" for seat, cash in money.items()}
        case Template.GRANT:
            return dict.fromkeys(money, f"Gets ${edict.amount}")
        case Template.CAP:
            return {seat: f"Loses ${cash - edict.amount}" for seat, cash in money.items() if cash > edict.amount}
        case Template.DIVIDEND:
            return {seat: f"{signed(edict.amount, '$')} a round" for seat in money if not game.enemies(seat)}
        case Template.REWARD:
            return dict.fromkeys(money, f"May earn {edict.amount} VP")
        case Template.ARMISTICE:
            return {seat: "Gains peace" for war in game.wars if any(map(edict.covers, war.sides)) for seat in war.sides}
    return {} if edict.subject is None else {edict.subject: "It applies to them"}


def _scroll(game: FourD, motion: Motion, place: int | None, *, lit: bool) -> draw.Part:
    name = motion.edict.template.capitalize()
    title = draw.text(name if place is None else f"{place} · {name}", 15, theme.GOLD, 900)
    proposer = draw.text(f"from {icons.named(motion.proposer)}", 12, theme.QUIET, 600, width=190, align="right")
    words = draw.paragraph(edict_wording(game, motion.edict), draw.INNER, 15 if place is None else 12.5, weight=600)
    body = draw.column([draw.spread(title, proposer, draw.INNER), words], 2)
    edge = theme.AVAILABLE if lit else theme.tint(theme.GOLD, 0.6)
    return draw.framed(
        body, theme.tint(theme.GOLD, 0.1, theme.GROUND), edge, padding=(9, 7), radius=9, stroke=2 if lit else 1
    )
