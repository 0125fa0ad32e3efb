"""The table in words. Points, private maximums and converter plans are their owner's alone."""

from rulesets.kernel import Seat, Section, View, counted, icons, strong, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import offers, tracks
from rulesets.sidereal.rules.debts import debt_text
from rulesets.sidereal.rules.factions import imdril, yengii, zeth
from rulesets.sidereal.rules.production import Works
from rulesets.sidereal.rules.research import sharing_bonus, team_text
from rulesets.sidereal.standing_orders import saved_plan
from rulesets.sidereal.state import Holding, Sidereal

_MOST_OFFERS_POSTED = 6
_MOST_LOTS_ILLUSTRATED = 6


def view(game: Sidereal, viewer: Seat | None) -> View:
    if not game.round:
        return View([Section("Setup", ["Factions are being chosen."])])
    board = [
        Section("Tracks", tracks.track_lines(game, viewer)),
        Section("Offers", [offers.line(game, offer) for offer in game.offers]),
        Section("Binding promises", [f"#{debt.number} {debt_text(game, debt)}" for debt in game.debts] + game.notes),
        *(player_section(game, seat) for seat in game.seats),
        Section("Cubes", [goods.LEGEND] if game.full else []),
    ]
    if viewer is None:
        return View(board)
    return View(board, _hand(game, viewer), status(game, viewer))


def status(game: Sidereal, seat: Seat) -> str:
    if not game.round:
        return ""
    text = f"You have {_holdings(game, seat)}"
    if game.full:
        text += f" · {game.vp[seat]} VP (secret)"
    return text


def bulletin(game: Sidereal) -> Section | None:
    """The market. It stays as it was when trade closed, and each round gets a new one."""
    if game.phase != "trade" or not (game.lots or game.full):
        return None
    # An icon takes some thirty of a message's characters.
    lots = tracks.track_lines(game, brief=True, illustrated=len(game.lots) <= _MOST_LOTS_ILLUSTRATED)
    if not game.full:
        return Section(f"Round {game.round} tracks", lots)
    newest = game.offers[-_MOST_OFFERS_POSTED:]
    lines = [offers.headline(game, offer) for offer in newest] or ["No offer is open."]
    if older := len(game.offers) - len(newest):
        lines.insert(0, f"{counted(older, 'older offer')} on /board.")
    if not lots:
        return Section(f"Round {game.round} offers", lines)
    return Section(f"Round {game.round} offers and tracks", [*lines, "", *lots])


def _holdings(game: Sidereal, seat: Seat) -> str:
    player = game.players[seat]
    text = goods.pictured(player.goods)
    if player.donations:
        text += f", and {goods.pictured(player.donations)} to donate"
    for parcel in player.parcels:
        text += f", and a parcel of {goods.pictured(parcel)} for one player"
    if player.regret:
        text += f" · {player.regret} regret"
    return text


def _tag(game: Sidereal, holding: Holding) -> str:
    return game.label(holding) + holding.notes()


def player_section(game: Sidereal, seat: Seat) -> Section:
    player = game.players[seat]
    colonies = game.colonies(seat)
    needs = [run.way.inputs for run in Works(game, seat).wanted() if run.way.inputs]
    facts = {
        "Holds": _holdings(game, seat),
        "Tie-breaker": "wins all ties" if game.tie_breaker(seat) >= 99 else f"{game.tie_breaker(seat):.3g}",
        "Fleet support": str(imdril.fleet_support(game, seat) or ""),
        "Dice": ", ".join(map(str, player.dice)),
        "Cannot spend": ", ".join(map(goods.name_of, sorted(yengii.forbidden(game, seat)))),
        "Safe from theft": "this round" if zeth.is_safe(game, seat) else "",
        "Research bid card": player.research_side,
        "Colonies": ", ".join(f"{_tag(game, colony)} {'/'.join(game.face(colony).terrain)}" for colony in colonies),
        "Converter inputs": ", ".join(map(goods.shown, needs)),
        "Teams": "; ".join(f"{team} ({team_text(game, seat, team)})" for team in player.teams),
        "Invented, not yet shared": ", ".join(player.invented),
    }
    lines = [f"{label}: {fact}" for label, fact in facts.items() if fact]
    return Section(f"{icons.named(seat)} · {player.faction}", lines, subject=who(seat))


def _hand(game: Sidereal, seat: Seat) -> list[Section]:
    player = game.players[seat]
    faction = game.faction(seat)
    maximums = Section(
        "Your private maximums", [f"{code}: {limit}" for code, limit in Trade.maximums(game, seat).items()]
    )
    if not game.full:
        return [Section(faction.name, [_holdings(game, seat), faction.text]), maximums]
    support = "no limit" if faction.support >= 99 else game.support(seat)
    summary = [
        f"{_holdings(game, seat)} · {game.vp[seat]} VP (secret)",
        f"Colony support: {game.support_used(seat)} used of {support}.",
        f"Sharing bonus now: {sharing_bonus(game, seat)} VP.",
        f"Converter plan: {saved_plan(game, seat)}.",
    ]
    if faction.idea:
        summary.insert(0, f"{faction.idea}. /rules {faction.name} has its rules.")
    if player.received and any(way.received for card in game.own_cards(seat) for way in card.faces[0].converters):
        summary.append(f"Of your goods, others donated {goods.pictured(player.received)}.")
    if faction.manual:
        summary.append(f"Record with /adjust: {faction.manual}")
    cards = [f"• {strong(_tag(game, held))} · {game.card(held).text(held.upgraded)}" for held in player.cards]
    unbuilt = [game.pack.card[name] for name in player.unbuilt]
    return [
        Section(faction.name, summary),
        maximums,
        Section("Cards", cards),
        Section("Research teams", [f"• {strong(team)} · {team_text(game, seat, team)}" for team in player.teams]),
        Section("To build", [f"• {strong(card.name)} for {card.build_price} · {card.text()}" for card in unbuilt]),
    ]
