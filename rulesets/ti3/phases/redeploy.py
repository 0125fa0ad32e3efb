"""A player's own part of the Status Phase: counters, and what else may be done only then."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from rulesets.kernel import (
    WAIT,
    Action,
    Amounts,
    Ask,
    Choice,
    Field,
    Flow,
    Guide,
    Move,
    Number,
    Option,
    Popup,
    Ref,
    Refusal,
    Seat,
    SeatChoice,
    Shortcut,
    Turn,
    Values,
    counted,
    read,
    who,
)
from rulesets.ti3.cards.playing import Occasion, uses
from rulesets.ti3.content.terms import POOL_NAMES, Pool, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import Force, as_force, plus, shown, unit_options
from rulesets.ti3.phases.swaps import swap_action
from rulesets.ti3.rules import agreements, counters, fleets, galaxy, leaders
from rulesets.ti3.rules.planets import planet_option
from rulesets.ti3.state import Ti3


class Redeploy(Turn[Ti3], tag="ti3.redeploy"):
    """Deploying the counters comes last, and ends it."""

    gain: int
    swaps: int = 0

    def title(self, game: Ti3) -> str:
        return "deploy command counters"

    def due(self, game: Ti3) -> int:
        return max(0, min(self.gain, counters.reserve(game, self.seat)))

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        shortcuts = []
        for shares in counters.usual_shares(game, seat, self.due(game)):
            label = f"Add {counters.shown_shares(shares)}" if shares else "Keep my counters as they are"
            pools = game.players[seat].pools
            levels = {pool.value: pools[pool] + number for pool, number in shares.items() if pool is not Pool.COMMAND}
            shortcuts.append(Shortcut(label, Move(action="deploy", values=levels)))
        return shortcuts

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return [Shortcut("Add my new counters to Command", Move(action="deploy"))]

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        gain = self.due(game)
        actions = [
            self._deploy(game, gain),
            *uses(game, seat, Occasion(timings=[Timing.STATUS]), [self]),
            *swap_action(game, seat, self.swaps, self.model_copy(update={"swaps": self.swaps + 1})),
            *self._captives(game),
            *self._break(game),
            *self._scuttle(game),
        ]
        law = game.cause(seat, Trait.NO_REDEPLOY)
        rule = f"{law} lets you place only the new ones" if law else "You may also rearrange the rest"
        text = (
            f"You gain {counted(gain, 'command counter')}. {rule}. Set Strategy and Fleet, and what is left goes to "
            f"your Command Pool. Do anything else here first.\n"
            f"Now: {counters.shown_pools(game, seat)}.\n{counters.POOLS_EXPLAINED}"
        )
        return Ask(text, actions, Move(action="deploy"))

    def topic(self, game: Ti3, seat: Seat) -> str:
        return "pools"

    def follow(self, game: Ti3, seat: Seat, standing: Move) -> Move | None:
        shares = counters.filled(game, seat, standing.values, self.due(game))
        return Move(
            action="deploy", values={pool: game.players[seat].pools[Pool(pool)] + n for pool, n in shares.items()}
        )

    def _deploy(self, game: Ti3, gain: int) -> Action:
        seat, pools = self.seat, game.players[self.seat].pools
        whole = sum(pools.values()) + gain
        frozen = game.has(seat, Trait.NO_REDEPLOY)

        def least(pool: Pool) -> int:
            return pools[pool] if frozen else 0

        def field(pool: Pool) -> Number:
            most = min(counters.ceiling(game, seat, pool), pools[pool] + gain if frozen else whole)
            low = least(pool)
            high = max(low, most)
            return Number(pool.value, POOL_NAMES[pool], low, high, now=pools[pool], word=pool.value, optional=True)

        def split(values: Values) -> dict[Pool, int]:
            given = {pool: read.optional_number(values, pool) for pool in Pool}
            after = {pool: pools[pool] if number is None else number for pool, number in given.items()}
            if given[Pool.COMMAND] is None:
                after[Pool.COMMAND] += whole - sum(after.values())
            if sum(after.values()) != whole or after[Pool.COMMAND] < least(Pool.COMMAND):
                limit = f", and can add only {gain}" if frozen else ""
                raise Refusal(f"You have {whole} counters to share out{limit}.")
            return after

        def warn(values: Values) -> str:
            cut = pools[Pool.FLEET] - split(values)[Pool.FLEET]
            if cut <= 0:
                return ""
            over = [
                system
                for system, _ in galaxy.fleets_of(game, seat)
                if fleets.warships(game, system, seat) > fleets.fleet_cap(game, seat, system) - cut
            ]
            warning = f"That lowers your Fleet Supply from {pools[Pool.FLEET]} to {pools[Pool.FLEET] - cut}."
            if over:
                warning += f" You would have to scrap ships in {', '.join(over)}."
            return warning

        def deploy(values: Values) -> None:
            pools.update(split(values))
            game.announce(f"{who(seat)} deploys: {counters.shown_pools(game, seat)}.")

        def sample(rng: Random) -> Values:
            if rng.random() < 0.7:
                return {Pool.STRATEGY.value: max(least(Pool.STRATEGY), rng.randint(0, 2))}
            return {}

        chosen = (Pool.STRATEGY, Pool.FLEET)
        popup = Popup([field(pool) for pool in chosen], start={pool.value: pools[pool] for pool in chosen})
        return Action(
            "deploy",
            "Rearrange counters",
            [field(pool) for pool in Pool],
            do=deploy,
            check=split,
            warn=warn,
            summary=lambda values: ", ".join(f"{POOL_NAMES[pool]} {number}" for pool, number in split(values).items()),
            sampler=sample,
            aliases=("done", "redeploy"),
            example="deploy strategy +1" if gain else "deploy",
            weight=4,
            guide=Guide(popup=lambda _: popup),
        )

    def _captives(self, game: Ti3) -> list[Action]:
        options = leaders.captive_options(game, leaders.captives_of(game, self.seat))
        held = Choice("leader", "Captive", options)
        takers = SeatChoice(
            "to", "To", [galaxy.seat_option(game, other) for other in game.others(self.seat)], word="to"
        )

        def execute(values: Values) -> Flow:
            owner, index = leaders.captive(read.choice(values, "leader"))
            leaders.kill(game, owner, game.players[owner].leaders[index], f"is executed by {who(self.seat)}")
            return WAIT

        def release(values: Values) -> Flow:
            return [
                *leaders.hand_over(game, leaders.captive(read.choice(values, "leader")), read.seat(values, "to")),
                self,
            ]

        actions = [
            Action("execute", "Execute a captive", [held], do=execute, review=True),
            Action("release", "Free or hand on a captive", [held, takers], do=release),
        ]
        return actions if options else []

    def _break(self, game: Ti3) -> list[Action]:
        def option(partner: Seat) -> Option:
            choice = galaxy.seat_option(game, partner)
            if bound := game.cause(partner, Trait.BINDING_AGREEMENTS) or game.cause(
                self.seat, Trait.BINDING_AGREEMENTS
            ):
                return replace(choice, barred=f"{bound} cannot be ended at will.")
            return choice

        def end(values: Values) -> Flow:
            agreements.part(game, self.seat, read.seat(values, "partner"))
            return WAIT

        partners = agreements.partners(game, self.seat)
        if not partners:
            return []
        field = SeatChoice("partner", "With", [option(partner) for partner in partners], word="with")
        closed = not field.offered()
        return [Action("break", "End an agreement", [field], do=end, weight=0.0 if closed else 0.05, unlisted=closed)]

    def _scuttle(self, game: Ti3) -> list[Action]:
        seat = self.seat
        held: dict[str, Force] = dict(galaxy.fleets_of(game, seat))
        held |= {planet: units for planet in galaxy.planets_of(game, seat) if (units := game.worlds[planet].units)}
        if not held:
            return []

        def form(values: Values) -> Iterator[Field]:
            options = [
                planet_option(game, place)
                if place in game.worlds
                else Option(place, place, f"In space: {shown(force)}", ref=Ref("system", place))
                for place, force in held.items()
            ]
            yield Choice("place", "Where", options, word="at")
            yield Amounts("units", "Scuttle", unit_options(held[read.choice(values, "place")]))

        def scuttle(values: Values) -> Flow:
            place = read.choice(values, "place")
            force = as_force(read.amounts(values, "units"))
            if place in game.worlds:
                game.worlds[place].units = plus(game.worlds[place].units, force, -1)
                game.announce(f"{who(seat)} scuttles {shown(force)} on {place}.")
            else:
                fleets.sink(game, place, seat, force, "scuttles", scuttled=True)
            return WAIT

        return [Action("scuttle", "Scuttle units", form, do=scuttle, weight=0.05, review=True)]
