"""The table in words. Points, private maximums and converter plans are their owner's alone."""

from rulesets.kernel import Seat, Section, View, strong, who
from rulesets.sidereal.content import goods
from rulesets.sidereal.phases.economy import saved_plan
from rulesets.sidereal.phases.trade import Trade
from rulesets.sidereal.rules import offers, tracks
from rulesets.sidereal.rules.debts import debt_text
from rulesets.sidereal.rules.research import sharing_bonus
from rulesets.sidereal.state import Holding, Sidereal


def view(game: Sidereal, viewer: Seat | None) -> View:
    if not game.round:
        return View([Section("Setup", ["Factions are being chosen."])])
    board = [
        Section("Tracks", tracks.track_lines(game)),
        Section("Offers", [offers.line(game, offer) for offer in game.offers]),
        Section("Binding promises", [f"#{debt.number} {debt_text(debt)}" for debt in game.debts] + game.notes),
        *(_public(game, seat) for seat in game.seats),
        Section("Cubes", [goods.LEGEND] * game.full),
    ]
    if viewer is None:
        return View(board)
    return View(board, _hand(game, viewer), status(game, viewer))


def status(game: Sidereal, seat: Seat) -> str:
    if not game.round:
        return ""
    return f"You have {_holdings(game, seat)}" + f" · {game.vp[seat]} VP (secret)" * game.full


def bulletin(game: Sidereal) -> Section | None:
    """It stays as it was when bidding closed, and each round gets a new one."""
    if game.phase != "trade" or not game.lots:
        return None
    return Section(f"Round {game.round} tracks", tracks.track_lines(game, brief=True))


def _holdings(game: Sidereal, seat: Seat) -> str:
    player = game.players[seat]
    donations = f", and {goods.shown(player.donations)} to donate" * bool(player.donations)
    return goods.shown(player.goods) + donations + f" · {player.regret} regret" * bool(player.regret)


def _tag(game: Sidereal, holding: Holding) -> str:
    return game.label(holding) + holding.notes()


def _public(game: Sidereal, seat: Seat) -> Section:
    player, colonies = game.players[seat], game.colonies(seat)
    needs = [game.face(each).inputs for each in player.cards if game.face(each).inputs and not game.card(each).purple]
    facts = {
        "Holds": _holdings(game, seat),
        "Tie-breaker": "wins all ties" if game.tie_breaker(seat) >= 99 else f"{game.tie_breaker(seat):.3g}",
        "Research bid card": player.research_side,
        "Colonies": ", ".join(f"{_tag(game, each)} {'/'.join(game.face(each).terrain)}" for each in colonies),
        "Converter inputs": ", ".join(map(goods.shown, needs)),
        "Teams": "; ".join(f"{team} ({game.pack.team[team].text})" for team in player.teams),
        "Invented, not yet shared": ", ".join(player.invented),
    }
    return Section(f"{who(seat)} · {player.faction}", [f"{label}: {fact}" for label, fact in facts.items() if fact])


def _hand(game: Sidereal, seat: Seat) -> list[Section]:
    player, faction = game.players[seat], game.faction(seat)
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
        *(f"Record with /adjust: {faction.manual}",) * bool(faction.manual),
    ]
    unbuilt = [game.pack.card[name] for name in player.unbuilt]
    return [
        Section(faction.name, summary),
        maximums,
        Section(
            "Cards", [f"• {strong(_tag(game, each))} · {game.card(each).text(each.upgraded)}" for each in player.cards]
        ),
        Section("Research teams", [f"• {strong(team)} · {game.pack.team[team].text}" for team in player.teams]),
        Section("To build", [f"• {strong(card.name)} for {card.build_price} · {card.text()}" for card in unbuilt]),
    ]
