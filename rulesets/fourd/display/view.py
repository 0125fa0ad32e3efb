"""The table in words. All of it is public except a player's own standing answers."""

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.content.signs import bullet
from rulesets.fourd.phases.discover import row_lines
from rulesets.fourd.rules import law
from rulesets.fourd.rules.promises import ledger
from rulesets.fourd.rules.scoring import points, working
from rulesets.fourd.standing_orders import in_force
from rulesets.fourd.state import FourD, Holding
from rulesets.kernel import Seat, Section, View, icons, listed, strong, who


def view(game: FourD, viewer: Seat | None) -> View:
    board = [
        Section("Discovery row", row_lines(game)),
        *(_empire(game, seat) for seat in game.order),
        Section("Edicts", [f"{edict.label}: {edict.wording(game.round)}" for edict in game.edicts]),
        Section("Promises", ledger(game)),
    ]
    if viewer is None or not game.round:
        custom = [edict for edict in game.edicts if edict.template is Template.CUSTOM]
        return View(board, for_gm=[f"{edict.label}: {edict.wording(game.round)}" for edict in custom])
    return View(board, _hand(game, viewer), standing(game, viewer))


def standing(game: FourD, seat: Seat) -> str:
    money = game.empires[seat].money
    return f"${money} · income ${game.income(seat)} · Military {game.military(seat)} · {points(game, seat)} VP"


def relations(game: FourD, seat: Seat) -> list[str]:
    lines = []
    if enemies := game.enemies(seat):
        lines.append(f"At war with {listed(map(who, enemies))}")
    if penalties := law.penalties(game, seat):
        lines.append(f"Penalized {listed(penalties)}")
    if seat in game.conceded:
        lines.append("Conceded the game")
    return lines


def _empire(game: FourD, seat: Seat) -> Section:
    title = f"{icons.named(seat)} · {game.empires[seat].species or 'no species yet'}"
    return Section(title, empire_lines(game, seat), subject=who(seat))


def empire_lines(game: FourD, seat: Seat) -> list[str]:
    def label(holding: Holding) -> str:
        text = holding.card
        if game.card(holding.card).kind is Kind.PLANET:
            text += f" D{game.defense(seat, holding.card)}"
        if not holding.active:
            text += " (inactive)"
        return text

    def cards(kind: Kind) -> str:
        return ", ".join(map(label, game.held(seat, kind)))

    holdings = {
        "Planets": cards(Kind.PLANET),
        "Technologies": cards(Kind.TECHNOLOGY),
        "Espionage": cards(Kind.ESPIONAGE),
        "Resources": ", ".join(sorted(game.resources(seat))),
    }
    lines = [standing(game, seat), *(f"{heading}: {held}" for heading, held in holdings.items() if held)]
    return lines + relations(game, seat)


def _hand(game: FourD, seat: Seat) -> list[Section]:
    def cards(active: bool) -> list[str]:
        names = [holding.card for holding in game.held(seat, active=active)]
        return [f"{bullet(game.card(name))} {strong(name)} · {game.card(name).text}" for name in names]

    species = game.pack.species_by_name[game.empires[seat].species]
    summary = [
        standing(game, seat),
        f"Ability: {'; '.join(species.benefits()) or 'none'}",
        f"Points: {working(game, seat)}",
        f"Resources: {', '.join(sorted(game.resources(seat))) or 'none'}",
    ]
    return [
        Section(species.name, summary + relations(game, seat)),
        Section("Active", cards(True)),
        Section("Inactive", cards(False)),
        Section("Standing orders", list(in_force(game, seat).values())),
    ]
