"""Choosing factions and dealing their starting cards."""

from collections import Counter
from collections.abc import Sequence

from rulesets.kernel import (
    Action,
    Ask,
    Choice,
    Deck,
    Flow,
    Move,
    Option,
    Ranking,
    Ref,
    Sealed,
    Seat,
    Shortcut,
    Turn,
    Values,
    listed,
    read,
    strong,
    who,
)
from rulesets.sidereal.content import goods
from rulesets.sidereal.content.cards import COLONY_DECKS
from rulesets.sidereal.content.effects import Trait
from rulesets.sidereal.rules import colonies
from rulesets.sidereal.rules.factions import unity, zeth
from rulesets.sidereal.state import RESEARCH, Player, Sidereal


def lay_out(game: Sidereal) -> None:
    game.players = [Player() for _ in game.seats]
    game.vp = dict.fromkeys(game.seats, 0)
    for name in (*COLONY_DECKS, "relic"):
        game.decks[name] = Deck(name=name, cards=game.chance.shuffled(name, game.pack.deck(name)))
    eras = ([team.name for team in game.pack.teams if team.era == era] for era in (1, 2, 3, 4))
    game.decks[RESEARCH] = Deck(
        name=RESEARCH, cards=[team for era in eras for team in game.chance.shuffled(RESEARCH, era)]
    )
    if not game.full:
        game.announce("I run the tracks, bids and clock. The GM can put your real cards on the tracks with /gm name.")
    elif invented := Counter(card.deck for card in game.pack.cards if card.stand_in):
        decks = listed(f"{count} in the {deck} deck" for deck, count in invented.items())
        game.announce(
            f"Some cards here are our stand-ins, not published ones: {decks}. "
            "Starting goods are the base game's, standing in for Proliferation's replacement cards."
        )


class ChooseFactions(Sealed[Sidereal], tag="sidereal.choose_factions"):
    """In an order drawn by lot, each gets their first choice of a species still free."""

    def title(self, game: Sidereal) -> str:
        return "choose a faction"

    def asked(self, game: Sidereal) -> Sequence[Seat]:
        return game.seats

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        """A press is answered in private, so the choice stays sealed."""
        factions = [
            Shortcut(
                faction.name,
                Move(action="faction", values={"factions": [faction.name]}),
                menu="Choose a faction…",
                detail=faction.pitch,
            )
            for faction in game.pack.factions
        ]
        return [Shortcut("Surprise me", Move(action="any")), *factions]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        factions = game.pack.factions
        options = [
            Option(faction.name, faction.name, faction.pitch, ref=Ref("faction", faction.name)) for faction in factions
        ]
        form = [Ranking("factions", "Factions, favourite first", options)]
        choose = Action("faction", "Choose", form, bare=True, aliases=("pick",), example=f"faction {factions[0].name}")
        pairs = [
            listed((faction.name for faction in factions if faction.species == species), "or")
            for species in dict.fromkeys(faction.species for faction in factions)
        ]
        text = "Choose a faction, and fallbacks if you like. Only one from each line can play; a clash goes by lot."
        return Ask("\n".join((text, *pairs)), [choose, Action("any", "Surprise me")], Move(action="any"))

    def close(self, game: Sidereal, answers: dict[Seat, Move]) -> Flow:
        order = game.chance.shuffled("factions", game.seats)
        for seat in order:
            if answers[seat].action == "faction":
                free = _free_factions(game)
                wanted = read.several(answers[seat].values, "factions")
                game.players[seat].faction = next((name for name in wanted if name in free), "")
        for seat in order:
            if not game.players[seat].faction:
                game.players[seat].faction = game.chance.pick("factions", _free_factions(game))
        # A fixed team is set aside before any is drawn.
        return [
            step
            for seat in sorted(game.seats, key=lambda seat: game.faction(seat).team.isdigit())
            for step in _found(game, seat)
        ]


def _free_factions(game: Sidereal) -> list[str]:
    taken = {game.faction(seat).species for seat in game.seats if game.players[seat].faction}
    return [faction.name for faction in game.pack.factions if faction.species not in taken]


def _found(game: Sidereal, seat: Seat) -> list["PickColony"]:
    player = game.players[seat]
    faction = game.faction(seat)
    about = f"{faction.numbers}. {faction.idea}" if faction.idea and game.full else faction.text
    game.announce(f"{who(seat)} plays the {strong(faction.name)}: {about}.")
    start = dict(faction.goods)
    if game.has(seat, Trait.TWO_GREENS) and game.options.live_bidding:
        start["g"] = 2
    if not game.full:
        game.gain(seat, {goods.SHIP: start.get(goods.SHIP, 0)})
        return []
    if faction.manual:
        game.announce(f"Not automated, so record it with /adjust: {faction.manual}")
    game.gain(seat, start, donated=game.has(seat, Trait.DONATES), source="your starting goods")
    for card in game.own_cards(seat):
        if card.build_price:
            player.unbuilt.append(card.name)
        elif card.deck not in ("constraint", "undesirable", "project") and card.die is None:
            game.deal(seat, card.name)
    zeth.deal_undesirables(game, seat)
    unity.roll(game, seat)
    teams = game.decks[RESEARCH].cards
    player.teams = [team for team in teams if faction.team in (team, str(game.pack.team[team].era))][:1]
    teams[:] = [team for team in teams if team not in player.teams]
    if game.has(seat, Trait.PICKS_B_COLONY) and game.options.advanced_colonies:
        return [PickColony(seat=seat, cards=game.decks["B"].draw(game, 3))]
    _deal_colonies(game, seat)
    return []


def _deal_colonies(game: Sidereal, seat: Seat) -> None:
    faction = game.faction(seat)
    deck = game.decks["original"].cards
    by_terrain = not (game.options.advanced_colonies or game.options.live_bidding)
    for number in range(faction.colonies):
        wanted = faction.terrains[number : number + 1] if by_terrain else ()
        card = next(card for card in deck if set(wanted) <= set(game.pack.card[card].terrain))
        deck.remove(card)
        colonies.colonize(game, seat, card, seed=game.has(seat, Trait.SEEDS))


class PickColony(Turn[Sidereal], tag="sidereal.pick_colony"):
    cards: list[str]

    def title(self, game: Sidereal) -> str:
        return f"start with {listed(self.cards, 'or')}"

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        return [
            Shortcut(
                name,
                Move(action="pick", values={"card": name}),
                menu="Pick a colony…",
                detail=game.pack.card[name].text(),
            )
            for name in self.cards
        ]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        def pick(values: Values) -> None:
            picked = read.choice(values, "card")
            game.announce(f"{who(seat)} starts with {strong(picked)}, from {listed(self.cards)}.")
            colonies.colonize(game, seat, picked)
            game.decks["B"].cards += [card for card in self.cards if card != picked]
            game.decks["B"].shuffle(game)

        options = [
            Option(card.name, card.name, card.text(), icon=card.face(False).icon, ref=Ref("card", card.name))
            for card in map(game.pack.card.__getitem__, self.cards)
        ]
        text = "\n".join(("Pick your starting colony.", *(f"{option.label} · {option.detail}" for option in options)))
        action = Action("pick", "Pick", [Choice("card", "Colony", options)], do=pick, bare=True)
        return Ask(text, [action], Move(action="pick", values={"card": self.cards[0]}))
