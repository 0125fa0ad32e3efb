"""Strategy cards, action cards, agendas and objectives as faces."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rulesets.kernel import Ref, Scene, Seat, blocks, counted, draw, icons, listed, theme
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.terms import NUMBER, WHEN, Strategy
from rulesets.ti3.rules import picks
from rulesets.ti3.state import Ti3

STRATEGY_COLOURS = dict(
    zip(Strategy, ("#FF8A8A", "#FFB070", "#F2DC6B", "#7FD98F", "#6FDAD0", "#74B3FF", "#B9A4FF", "#E58AD0"), strict=True)
)
_MOST_FACES = 9
_MOST_TEXT = 1800


def action_face(pack: Ti3Pack, name: str) -> blocks.CardFace:
    card = pack.action[name]
    when = f"Play {listed((WHEN[timing] for timing in card.when), 'or')}."
    return blocks.CardFace(name, "Action", f"{when} {card.text}", colour="#FFB070", icon=icons.BOLT)


def agenda_face(pack: Ti3Pack, name: str) -> blocks.CardFace:
    agenda = pack.agenda[name]
    return blocks.CardFace(name, "Law" if agenda.law else "Agenda", agenda.text, colour="#B9A4FF", icon=icons.PENNANT)


def objective_face(pack: Ti3Pack, name: str) -> blocks.CardFace:
    row = pack.objective[name]
    kind = "Secret" if row.stage == "secret" else f"Stage {row.stage}"
    note = f"{row.points} VP" if row.points else ""
    return blocks.CardFace(name, kind, row.text, colour=theme.GOLD, icon=icons.CUP, note=note)


def fitting(faces: Sequence[blocks.CardFace], chosen: Collection[str] = ()) -> list[blocks.CardFace]:
    """As many as one picture has room for. Those that are chosen are lit, and are never left out."""
    kept: list[blocks.CardFace] = []
    for face in sorted(faces, key=lambda face: face.name not in chosen)[:_MOST_FACES]:
        if not kept or sum(len(other.text) for other in (*kept, face)) <= _MOST_TEXT:
            kept.append(face)
    return [replace(face, lit=face.name in chosen, ref=Ref("card", face.name)) for face in faces if face in kept]


def choice_scene(title: str, faces: Sequence[blocks.CardFace], chosen: Collection[str]) -> Scene:
    shown = fitting(faces, chosen)
    subtitle = f"{len(shown)} of {len(faces)} cards" if len(shown) < len(faces) else counted(len(faces), "card")
    return blocks.sheet(title, subtitle, [blocks.Cards("", shown)])


def strategy_chip(game: Ti3, card: Strategy) -> draw.Part:
    if card in game.spent:
        return draw.chip(f"{NUMBER[card]} {card}, played", theme.QUIET, size=10.5)
    return draw.chip(f"{NUMBER[card]} {card}", theme.GROUND, STRATEGY_COLOURS[card], 10.5)


def strategy_scene(game: Ti3, open_to_pick: Collection[Strategy], chosen: str) -> Scene:
    rows, words = [], []
    for card in Strategy:
        holder = next((seat for seat in game.seats if card in game.players[seat].strategies), None)
        rows.append(_strategy_row(game, card, holder, is_open=card in open_to_pick, is_chosen=card == chosen))
        words.append(f"{NUMBER[card]} {card}: {icons.named(holder) if holder is not None else 'not taken'}")
    subtitle = "Lower numbers act first. Others may follow your card"
    panel = draw.panel(f"Round {game.round}", draw.ruled(rows))
    return draw.page(
        "Strategy cards", subtitle, [panel], "The eight strategy cards, and who has taken each.", words=words
    )


def _strategy_row(game: Ti3, card: Strategy, holder: Seat | None, *, is_open: bool, is_chosen: bool) -> draw.Part:
    number = draw.badge(str(NUMBER[card]), 13, STRATEGY_COLOURS[card] if is_open else theme.QUIET)
    ink = theme.AVAILABLE if is_chosen else theme.TEXT if is_open else theme.QUIET
    lines = [
        draw.text(card, 14, ink, 700),
        draw.paragraph(picks.summary(game, card), 240, 11.5, theme.TEXT if is_open else theme.QUIET),
    ]
    if holder is not None:
        state = draw.text(icons.named(holder), 12, weight=700, width=96, align="right")
    elif bonus := game.bonus.get(card):
        state = draw.chip(f"+{bonus} bonus", theme.GROUND, theme.GOLD)
    else:
        state = draw.text("" if is_open else "barred", 11, theme.QUIET)
    return draw.spread(draw.row([number, draw.column(lines)], 7), state, draw.INNER).standing_for(Ref("card", card))
