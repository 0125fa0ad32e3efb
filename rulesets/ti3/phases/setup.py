"""From the race draw to the first Strategy Phase."""

from collections.abc import Sequence

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Flow,
    Move,
    Option,
    Pace,
    Refusal,
    Sealed,
    Seat,
    Shortcut,
    Step,
    Turn,
    Values,
    listed,
    one_press,
    pass_ahead,
    pass_unless_chosen,
    passes_ahead,
    read,
    strong,
    who,
)
from rulesets.ti3.combat.exploration import hide_counters
from rulesets.ti3.content import galaxy_line, hexes
from rulesets.ti3.content.pack import OPEN_SECRETS
from rulesets.ti3.content.terms import MECATOL, Pool, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import SHIPS, Unit, add
from rulesets.ti3.phases.building import build_galaxy, deal_tiles, is_built_by_hand
from rulesets.ti3.phases.status import next_round
from rulesets.ti3.pieces import Leader, Player
from rulesets.ti3.rules import fleets, galaxy
from rulesets.ti3.rules.doctrine import TOPIC, Doctrine
from rulesets.ti3.state import Ti3
from rulesets.ti3.strategy.imperial import lay_out_row, objective_line

STAGE_ONE, STAGE_TWO = 6, 3
LONG_WAR_EXTRA = 2
"""How many more objectives of each stage the Long War has."""
SELDOM_USED = ("picks", "primaries", "votes")
"""Windows that serve a card or two. Everyone starts out passing on them, whatever they come to hold."""


def set_up(game: Ti3) -> Flow:
    if game.options.map and (players := galaxy_line.read(game.pack, game.options.map)[0]) != game.seat_count:
        raise Refusal(f"That galaxy line is for {players} players, not {game.seat_count}. Set map=none to drop it.")
    game.players = [Player() for _ in game.seats]
    game.hands = {seat: [] for seat in game.seats}
    game.ring = list(game.seats)
    game.speaker = game.chance.pick("speaker", game.seats)
    game.announce(f"{who(game.speaker)} is the first Speaker.")
    galaxy.lay(game, hexes.CENTRE, game.pack.planet[MECATOL].tile)
    _shuffle_decks(game)
    for seat in game.seats:
        Doctrine().adopt(game, seat)
        pass_ahead(game, seat, (*SELDOM_USED, "dice") if game.pace is Pace.POST else SELDOM_USED)
    choosing = []
    if game.options.races == "choose":
        choosing = [ChooseRace(seat=seat) for seat in game.clockwise(game.speaker)]
    secrets = [ChooseSecrets()] if game.options.open_secrets else []
    return [*choosing, Deal(), *secrets, Seating(), Launch(), *next_round()]


def change_pace(game: Ti3, before: Pace) -> None:
    """Settings that are still as the old pace set them follow the new one."""
    by_post = game.pace is Pace.POST
    if by_post == (before is Pace.POST):
        return
    for seat in game.seats:
        # No pace hands anyone's battles to the bot. An `auto` that nobody chose lasts only while play is by post.
        if not by_post and Doctrine.follow_pace(game, seat, TOPIC, before):
            game.tell((seat,), f"With the new pace, your doctrine is this. {Doctrine.of(game, seat).wording()}.")
        if pass_unless_chosen(game, seat, "dice", passing=by_post):
            game.tell((seat,), "You now pass on dice windows." if by_post else "You will now be asked in dice windows.")


def _shuffle_decks(game: Ti3) -> None:
    pack = game.pack
    left_out = [card.name for card in pack.actions if "odd_table" in card.needs and game.seat_count == 4]
    game.action_deck.cards = [
        card.name for card in pack.actions if card.name not in left_out for _ in range(card.copies)
    ]
    game.political_deck.cards = [agenda.name for agenda in pack.agendas]
    for deck, stage, size in ((game.stage_one, "I", STAGE_ONE), (game.stage_two, "II", STAGE_TWO)):
        rows = [row for row in pack.objectives if row.stage == stage]
        drawn = game.chance.shuffled(deck.name, [row.name for row in rows if row.ends != "game"])
        if not game.options.full_decks:
            drawn = drawn[: size + (LONG_WAR_EXTRA if game.options.long_war else 0)]
        with_rex = game.options.age_of_empire or not game.options.no_rex
        deck.cards = drawn + [row.name for row in rows if row.ends == "game" and with_rex]
    for deck in (game.action_deck, game.political_deck, game.stage_two):
        deck.shuffle(game)


def adopt_race(game: Ti3, seat: Seat, name: str) -> None:
    race, player = game.pack.race[name], game.players[seat]
    player.race = name
    player.techs = list(race.techs)
    player.abilities = game.pack.abilities_of(name)
    player.pools = {Pool.STRATEGY: race.strategy, Pool.COMMAND: race.command, Pool.FLEET: race.fleet}
    game.announce(f"{who(seat)} leads the {strong(race.title)}.")
    powers = (power for timing in (Timing.DICE, Timing.COMBAT_ROUND) for power in game.pack.powers_at[timing])
    if passes_ahead(game, seat, "dice") and any(game.has(seat, Trait.POWER, power.name) for power in powers):
        game.tell((seat,), "Your race has an ability for the middle of a fight. To be asked then, say: hold dice")


class ChooseRace(Turn[Ti3], tag="ti3.choose_race"):
    def title(self, game: Ti3) -> str:
        return "choose a race"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        taken = {player.race for player in game.players}
        options = [
            Option(race.name, race.name, race.title, (race.title,))
            for race in game.pack.races
            if race.name not in taken
        ]
        form = [Choice("race", "Race", options)]
        action = Action(
            "race", "Choose", form, do=lambda values: adopt_race(game, seat, read.choice(values, "race")), bare=True
        )
        return Ask(
            "Choose a race. /rules describes each.", [action], Move(action="race", values={"race": options[0].value})
        )


class Deal(Step[Ti3], tag="ti3.deal"):
    def run(self, game: Ti3) -> Flow:
        if game.options.races == "random":
            for seat, name in zip(game.seats, game.chance.shuffled("races", list(game.pack.race)), strict=False):
                adopt_race(game, seat, name)
        deal_tiles(game)
        secrets = [row.name for row in game.pack.objectives if row.stage == "secret"]
        shuffled = game.chance.shuffled("secrets", secrets)
        if game.options.open_secrets:
            game.open_secrets = sorted(shuffled[:OPEN_SECRETS])
            game.announce(strong("The secret objectives, of which each player chooses one:"))
            for name in game.open_secrets:
                game.announce(f"• {objective_line(game, name)}")
        else:
            game.open_secrets = sorted(secrets)
            _give_secrets(game, dict(zip(game.seats, shuffled, strict=False)))
        if game.options.age_of_empire:
            lay_out_row(game)
        return None


def _give_secrets(game: Ti3, secrets: dict[Seat, str]) -> None:
    for seat, name in secrets.items():
        game.secrets[seat] = name
        game.tell((seat,), f"Your secret objective is {objective_line(game, name)}")
    game.announce("Everyone has a secret objective.")


class ChooseSecrets(Sealed[Ti3], tag="ti3.choose_secrets"):
    def title(self, game: Ti3) -> str:
        return "choose an objective"

    def asked(self, game: Ti3) -> Sequence[Seat]:
        return game.seats

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        options = [Option(name, name, game.pack.objective[name].text) for name in game.open_secrets]
        action = Action("choose", "Choose", [Choice("objective", "Secret objective", options)], bare=True)
        lines = ["Choose your secret objective. Others may choose the same: the first to meet it scores 2, the next 1."]
        lines += [objective_line(game, name) for name in game.open_secrets]
        if tiles := game.tile_hands.get(seat):
            lines.append(f"Your tiles: {listed(tiles)}.")
        return Ask("\n".join(lines), [action], Move(action="choose", values={"objective": game.open_secrets[0]}))

    def close(self, game: Ti3, answers: dict[Seat, Move]) -> Flow:
        secrets = {}
        for seat, move in answers.items():
            # The default is the same for all, so whoever was silent is dealt one that nobody can guess.
            dealt = game.chance.pick("secrets", game.open_secrets) if seat in self.absent else ""
            secrets[seat] = dealt or read.choice(move.values, "objective")
        _give_secrets(game, secrets)
        return None


def settle_home(game: Ti3, seat: Seat, system: str) -> None:
    player = game.players[seat]
    player.home = system
    galaxy.lay(game, system, game.pack.race[player.race].home)
    for planet in galaxy.planets_in(game, system):
        game.worlds[planet].owner = seat
    game.announce(f"{who(seat)}'s home is {system}.")


class Seating(Step[Ti3], tag="ti3.seating"):
    def run(self, game: Ti3) -> Flow:
        seats, homes = game.clockwise(game.speaker), hexes.HOMES[game.seat_count]
        if game.seat_count == 6 and is_built_by_hand(game):
            return [*(ChooseSide(seat=seat) for seat in seats), Seated()]
        if game.seat_count == 5:
            seats = game.chance.shuffled("seats", seats)
        for seat, system in zip(seats, homes, strict=True):
            settle_home(game, seat, system)
        return Seated()


class ChooseSide(Turn[Ti3], tag="ti3.choose_side"):
    def free(self, game: Ti3) -> list[str]:
        return [system for system in hexes.HOMES[game.seat_count] if system not in game.systems]

    def run(self, game: Ti3) -> Flow:
        # The first has no neighbours to choose between, and the last has no choice.
        if 1 < len(self.free(game)) < game.seat_count:
            return WAIT
        settle_home(game, self.seat, self.free(game)[0])
        return None

    def title(self, game: Ti3) -> str:
        return "choose a side of the galaxy"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return one_press(self.ask(game, self.seat).actions)

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        def settle(values: Values) -> None:
            settle_home(game, seat, read.choice(values, "system"))

        form = [Choice("system", "Home", [Option(system, system) for system in self.free(game)])]
        text = "Choose where your home system goes, and so who your neighbours are. /board shows the places."
        action = Action("home", "Choose", form, do=settle, bare=True)
        return Ask(text, [action], Move(action="home", values={"system": self.free(game)[0]}))


class Seated(Step[Ti3], tag="ti3.seated"):
    def run(self, game: Ti3) -> Flow:
        game.ring.sort(key=lambda seat: hexes.bearing(game.players[seat].home))
        return build_galaxy(game)


class Launch(Step[Ti3], tag="ti3.launch"):
    """The dock, PDS and leaders start on the richest home planet, and ground forces are spread evenly.

    Each player may rearrange them until the first Action Phase.
    """

    def run(self, game: Ti3) -> Flow:
        for seat, player in enumerate(game.players):
            race = game.pack.race[player.race]
            planets = sorted(galaxy.planets_in(game, player.home), key=lambda name: -game.pack.planet[name].resources)
            for unit, number in {**race.force, Unit.DOCK: 1}.items():
                if unit in SHIPS:
                    fleets.reinforce(game, player.home, seat, {unit: number})
                elif unit is Unit.TROOP:
                    for index in range(number):
                        add(game.worlds[planets[index % len(planets)]].units, unit, 1)
                else:
                    add(game.worlds[planets[0]].units, unit, number)
            player.leaders = [Leader(rank=rank, place=planets[0]) for rank in race.leaders if game.options.leaders]
            if game.seat_count == 5 and (goods := hexes.CROWDED_GOODS[player.home]):
                player.goods = goods
                game.announce(f"{who(seat)} starts with {goods} trade goods, for a crowded home.")
        if game.options.distant_suns:
            hide_counters(game)
            game.announce("A domain counter lies face down on each neutral planet but Mecatol Rex.")
        return None
