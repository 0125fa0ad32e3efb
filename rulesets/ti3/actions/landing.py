"""The landing step: who goes down to which planet, and which ships bombard."""

from collections.abc import Iterator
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
    Refusal,
    Seat,
    Shortcut,
    Turn,
    Values,
    listed,
    move,
    read,
    who,
)
from rulesets.ti3.actions.cargo import Load, chosen_leaders, leader_options
from rulesets.ti3.cards.playing import Occasion, might_use, uses
from rulesets.ti3.combat import exploration
from rulesets.ti3.combat.invasion import Assault, why_no_bombarding
from rulesets.ti3.combat.landings import disembark
from rulesets.ti3.content.terms import MECATOL, Rank, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import (
    CARGO,
    HURT,
    PDS_A_PLANET,
    Force,
    Unit,
    add,
    as_force,
    count,
    only,
    plus,
    shown,
    unit_options,
)
from rulesets.ti3.pieces import Activation, Landing, Leader, World
from rulesets.ti3.rules import agreements, galaxy, money
from rulesets.ti3.rules.planets import planet_option, room_on
from rulesets.ti3.state import Ti3


def why_no_landing(game: Ti3, action: Activation, planet: str) -> str:
    seat, owner = action.seat, game.worlds[planet].owner
    if owner == seat:
        return ""
    if action.other:
        return "In a transfer you may land only on your own planets."
    if planet in action.probed:
        return f"You have probed {planet}, so cannot land there in this action."
    ban = game.cause(seat, Trait.NO_INVADING, planet)
    if not ban and planet != MECATOL:
        ban = game.cause(seat, Trait.ONLY_MECATOL)
    if owner is None:
        ban = game.cause(seat, Trait.NO_SETTLING) or ("" if game.options.peaceful_landings else ban)
        return f"{ban} bars you from landing on {planet}." if ban else _why_too_dear(game, action, planet)
    ban = ban or game.cause(seat, Trait.TRUCE)
    return f"{ban} bars you from invading {planet}." if ban else ""


def _why_too_dear(game: Ti3, action: Activation, planet: str) -> str:
    law = game.cause(action.seat, Trait.LANDING_FEE)
    if not law:
        return ""
    neutral = [site for site in {*action.landings, planet} if game.worlds[site].owner is None]
    fee = sum(money.worth(game, site)[0] for site in neutral)
    if fee and fee > money.Purse(game, action.seat).total:
        return f"You cannot pay the {fee} resources that {law} asks."
    return ""


def _landing_warning(game: Ti3, action: Activation, planet: str) -> str:
    world = game.worlds[planet]
    if planet in action.landings:
        return ""
    if world.owner is not None and world.owner in agreements.partners(game, action.seat):
        return f"Invading ends your trade agreement with {who(world.owner)}."
    if world.irradiated:
        return f"Radiation will kill the next force to land on {planet}."
    return ""


def free_planets(game: Ti3, action: Activation) -> list[str]:
    """The neutral planets that one ground force would take at no cost, the richest first."""
    if game.has(action.seat, Trait.LANDING_FEE):
        return []
    free = [
        planet
        for planet in galaxy.planets_in(game, action.system)
        if game.worlds[planet].owner is None
        and not (game.worlds[planet].irradiated or game.worlds[planet].biohazard or game.worlds[planet].locals)
        and planet not in action.landings
        and not why_no_landing(game, action, planet)
    ]
    return sorted(free, key=lambda planet: -sum(money.worth(game, planet)))


def is_defended(world: World, seat: Seat) -> bool:
    return world.owner not in (None, seat) or world.biohazard or world.locals > 0


def _spread(troops: int, planets: list[str]) -> dict[str, int]:
    """As evenly as they go, with the odd ones on the first."""
    shares = {planet: len(range(place, troops, len(planets))) for place, planet in enumerate(planets)}
    return {planet: share for planet, share in shares.items() if share}


def _planet_line(game: Ti3, action: Activation, planet: str) -> str:
    plan = action.landings.get(planet, Landing())
    line = f"{planet}: {planet_option(game, planet).detail}."
    if seen := exploration.probed_by(game, action.seat).get(planet):
        line += f" Your probe found {seen.name}."
    if plan.units:
        line += f" You will land {shown(plan.units)}."
    if plan.guns:
        deed = f"use {game.cause(action.seat, Trait.BACTERIA)}" if plan.bacteria else "bombard"
        line += f" {shown(plan.guns)} will {deed}."
    return line


def _before_landing(action: Activation) -> Occasion:
    return Occasion(timings=[Timing.LANDING], picks={"system": [action.system]})


class Land(Turn[Ti3], tag="ti3.land"):
    """Landings on one's own planets are made at once. The rest are fixed together, and fought in the order given."""

    opened: bool = False
    settle: bool = False
    """The player has already ordered a ground force down to each free planet."""

    def run(self, game: Ti3) -> Flow:
        action = game.activation
        if action is None:
            return None
        if self.settle:
            self.settle = False
            for planet in free_planets(game, action):
                if planet in self._sites(game, action):
                    self._send(game, action, planet, Load({"": {Unit.TROOP: 1}}))
            if action.landings and not self._sites(game, action):
                return self._finish(game, action)
        sunlit = count(galaxy.fleet(game, action.system, self.seat), Unit.WAR_SUN) and not action.other
        rivals = any(
            game.worlds[planet].owner not in (None, self.seat) for planet in galaxy.planets_in(game, action.system)
        )
        if not self.opened:
            from_orbit = (sunlit and rivals) or self._infectable(game, action) or self._razable(game, action)
            self.opened = bool(self._sites(game, action) or from_orbit or self._might_play(game, action))
        return WAIT if self.opened else None

    def _might_play(self, game: Ti3, action: Activation) -> bool:
        """A card can be aimed at a planet by a fleet that has nothing to land."""
        if action.other or len(galaxy.held_in(game, action.system, self.seat)) == len(
            galaxy.planets_in(game, action.system)
        ):
            return False
        return might_use(game, self.seat, _before_landing(action))

    def title(self, game: Ti3) -> str:
        return "land"

    def public_shortcuts(self, game: Ti3) -> list[Shortcut]:
        return self.shortcuts(game, self.seat)

    def shortcuts(self, game: Ti3, seat: Seat) -> list[Shortcut]:
        """One ground force on each free planet, all of them spread out, or an invasion."""
        action = game.activation
        assert action
        sites = [site for site in self._sites(game, action) if game.worlds[site].system == action.system]
        troops = self._hold(game, action, action.system).force.get(Unit.TROOP, 0)
        free = [planet for planet in free_planets(game, action) if planet in sites]
        held = galaxy.held_in(game, action.system, seat)
        rivals = [site for site in sites if is_defended(game.worlds[site], seat)]
        own = [site for site in sites if site not in rivals and (site in action.landings or site in held)]
        peaceful = free + own
        spreads = [_spread(min(troops, len(free)), free), _spread(troops, peaceful)]
        finishing = not rivals and not action.other
        shortcuts = [self._spread_shortcut(shares, finishing=finishing) for shares in spreads if shares]
        for planet in rivals:
            if troops and planet not in action.landings:
                shortcuts.append(Shortcut(f"Invade {planet}", move("land", planet=planet), review=True))
        return shortcuts

    def _spread_shortcut(self, shares: dict[str, int], *, finishing: bool) -> Shortcut:
        orders = [move("land", planet=planet, units={Unit.TROOP.value: share}) for planet, share in shares.items()]
        label = "Land " + listed(f"{share} on {planet}" for planet, share in shares.items())
        if finishing:
            orders.append(move("done"))
        return Shortcut(label, orders[0], then=[(self.tag, order) for order in orders[1:]])

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        action = game.activation
        assert action
        sites = self._sites(game, action)
        idle = self._idle_guns(game, action)
        hostile = any(game.worlds[planet].owner is not None for planet in action.landings)
        actions = [self._land(game, action, sites)] if sites else []
        ashore = action.landings or all(game.worlds[planet].owner == seat for planet in sites)
        actions += [
            Action(
                "done",
                "Start the invasion" if hostile else "Finish landing",
                do=lambda _: self._finish(game, action),
                warn=lambda _: "" if ashore else "You have landed on no new planet, though you could.",
                aliases=("go", "end"),
                guide=Guide(when_alone=True),
            ),
            Action("stay", "Land no more", do=lambda _: self._finish(game, action), unlisted=True, weight=0.2),
        ]
        actions += self._bombard(game, action, idle)
        actions += self._infect(game, action, idle)
        actions += self._raze(game, action, idle)
        if not action.other:
            actions += uses(game, seat, _before_landing(action), [self])
        lines = [
            f"Aboard in {system}: {self._hold(game, action, system).wording() or 'nothing'}."
            for system in action.systems
        ]
        for system in action.systems:
            lines += [_planet_line(game, action, planet) for planet in galaxy.planets_in(game, system)]
        if hostile and idle:
            lines.append("Ships that you give no target bombard the first planet you invade.")
        return Ask("\n".join(lines), actions, Move(action="stay"), {"build": "That comes after landing. Say: done"})

    def _hold(self, game: Ti3, action: Activation, system: str) -> Load:
        """What is aboard and has not been sent anywhere."""
        kinds = CARGO if game.has(self.seat, Trait.FIGHTER_LANDING) and not action.other else (Unit.TROOP, Unit.PDS)
        force = only(galaxy.fleet(game, system, self.seat), kinds)
        sent: set[int] = set()
        for landing in action.landings.values():
            force = plus(force, landing.units, -1)
            sent.update(landing.leaders)
        leaders = enumerate(game.players[self.seat].leaders)
        party = [leader for index, leader in leaders if leader.place == system and index not in sent]
        return Load({system: force}, party)

    def _fit(self, game: Ti3, action: Activation, planet: str) -> tuple[Force, list[Leader]]:
        """What of the hold could go down to a planet."""
        world = game.worlds[planet]
        hold = self._hold(game, action, world.system)
        force = hold.force
        sent = action.landings.get(planet, Landing()).units
        room = room_on(game, planet, Unit.PDS) if world.owner == self.seat else PDS_A_PLANET - sent.get(Unit.PDS, 0)
        force[Unit.PDS] = min(force.get(Unit.PDS, 0), room)
        force = only(force, CARGO if world.owner not in (None, self.seat) else (Unit.TROOP, Unit.PDS))
        escorted = world.owner == self.seat or Unit.TROOP in force or Unit.TROOP in sent
        return (force, hold.leaders) if escorted else ({}, [])

    def _sites(self, game: Ti3, action: Activation) -> list[str]:
        calm = (system for system in action.systems if not galaxy.enemies(game, system, self.seat))
        planets = (planet for system in calm for planet in galaxy.planets_in(game, system))
        return [
            planet
            for planet in planets
            if any(self._fit(game, action, planet)) and not why_no_landing(game, action, planet)
        ]

    def _land(self, game: Ti3, action: Activation, sites: list[str]) -> Action:
        seat = self.seat

        def order(values: Values) -> tuple[str, Load]:
            planet = read.choice(values, "planet")
            amounts = read.amounts(values, "units")
            force = as_force({unit: number for unit, number in amounts.items() if "/" not in unit})
            _, able_leaders = self._fit(game, action, planet)
            return planet, Load({"": force}, chosen_leaders(able_leaders, amounts))

        def why_barred(planet: str) -> str:
            if planet in sites:
                return ""
            return why_no_landing(game, action, planet) or "You have nothing aboard that could land there."

        def form(values: Values) -> Iterator[Field]:
            planets = (planet for system in action.systems for planet in galaxy.planets_in(game, system))
            options = [planet_option(game, planet, why_barred(planet)) for planet in planets]
            yield Choice("planet", "Planet", options, word="on", infer=True)
            force, party = self._fit(game, action, read.choice(values, "planet"))
            yield Amounts("units", "Land", [*unit_options(force), *leader_options(party)], offer_all=True)

        def check(values: Values) -> None:
            planet, load = order(values)
            going = plus(action.landings.get(planet, Landing()).units, load.force)
            if game.worlds[planet].owner != seat and Unit.TROOP not in going:
                raise Refusal(f"{planet} is not yours, so whatever lands there needs a ground force with it.")

        def summary(values: Values) -> str:
            planet, load = order(values)
            return f"Land {load.wording()} on {planet}"

        def sample(rng: Random) -> Values:
            wanted = [site for site in sites if game.worlds[site].owner != seat and site not in action.landings]
            planet = rng.choice(wanted or sites)
            force, party = self._fit(game, action, planet)
            units = {unit.value: max(1, number // max(1, len(wanted))) for unit, number in force.items()}
            return {"planet": planet, "units": units | {option.value: 1 for option in leader_options(party)}}

        def fill(values: Values) -> Values:
            planet = read.optional_choice(values, "planet")
            return {"units": self._likely_party(game, action, planet)} if planet else {}

        best = next((site for site in sites if not _landing_warning(game, action, site)), "")
        troops = self._likely_party(game, action, best).get(Unit.TROOP) if best else 0
        return Action(
            "land",
            "Land",
            form,
            do=lambda values: self._send(game, action, *order(values)),
            check=check,
            warn=lambda values: _landing_warning(game, action, read.choice(values, "planet")),
            summary=summary,
            sampler=sample,
            aliases=("invade",),
            example=f"land {best} {troops} gf" if troops else "",
            prefill={"planet": sites[0]} if len(sites) == 1 else {},
            extends=True,
            weight=8 if any(game.worlds[site].owner != seat for site in sites) else 0.5,
            guide=Guide(fill=fill, finish=Shortcut("Send and finish landing", move("done"))),
        )

    def _likely_party(self, game: Ti3, action: Activation, planet: str) -> dict[str, int]:
        """One ground force takes a neutral planet. An invasion gets them all, and the leaders that help it."""
        force, party = self._fit(game, action, planet)
        owner = game.worlds[planet].owner
        if Unit.TROOP not in force:
            return {}
        defended = is_defended(game.worlds[planet], self.seat)
        units = {Unit.TROOP.value: 1 if owner is None and not defended else force[Unit.TROOP]}
        if defended:
            helping = [leader for leader in party if leader.rank in (Rank.GENERAL, Rank.AGENT)]
            units |= {option.value: option.limit for option in leader_options(helping)}
        return units

    def _send(self, game: Ti3, action: Activation, planet: str, load: Load) -> Flow:
        if game.worlds[planet].owner == self.seat:
            game.announce(f"• {load.wording()} to {planet}")
            disembark(game, self.seat, planet, load.force, load.leaders)
            return WAIT
        landing = action.landings.setdefault(planet, Landing())
        landing.units = plus(landing.units, load.force)
        for index, leader in enumerate(game.players[self.seat].leaders):
            if any(leader is going for going in load.leaders):
                landing.leaders.append(index)
        return WAIT

    def _idle_guns(self, game: Ti3, action: Activation) -> Force:
        ships = {} if action.other else galaxy.fleet(game, action.system, self.seat)
        idle = {kind: count(ships, kind) for kind in HURT if count(ships, kind)}
        for landing in action.landings.values():
            idle = plus(idle, landing.guns, -1)
        return plus(idle, action.razing, -1)

    def _razable(self, game: Ti3, action: Activation) -> list[str]:
        """Razing comes before any landing is ordered."""
        able = self._idle_guns(game, action) and not action.landings
        calm = not galaxy.enemies(game, action.system, self.seat)
        return exploration.unexplored_in(game, action.system) if able and calm else []

    def _raze(self, game: Ti3, action: Activation, idle: Force) -> list[Action]:
        targets = [planet_option(game, planet) for planet in self._razable(game, action)]

        def raze(values: Values) -> Flow:
            add(action.razing, next(iter(idle)), 1)
            return [*exploration.raze(game, self.seat, read.choice(values, "planet")), self]

        where = Choice("planet", "Planet", targets, infer=True)
        warning = (
            "Whatever is there is destroyed. 3 times in 10 you lose action cards, and razing Lazax costs far more."
        )
        return (
            [Action("raze", "Raze a planet", [where], do=raze, warn=lambda _: warning, weight=0.5)] if targets else []
        )

    def _able(self, game: Ti3, planet: str, guns: Force) -> Force:
        if Unit.TROOP not in game.worlds[planet].units:
            return {}
        return {kind: number for kind, number in guns.items() if not why_no_bombarding(game, self.seat, planet, kind)}

    def _bombard(self, game: Ti3, action: Activation, idle: Force) -> list[Action]:
        able = {
            planet: guns
            for planet in galaxy.planets_in(game, action.system)
            if (guns := self._able(game, planet, idle))
        }
        where = Choice("planet", "Planet", [planet_option(game, planet) for planet in able], infer=True)

        def form(values: Values) -> Iterator[Field]:
            yield where
            guns = able[read.choice(values, "planet")]
            yield Amounts("ships", "Ships", unit_options(guns), word="with", offer_all=True)

        def bombard(values: Values) -> Flow:
            landing = action.landings.setdefault(read.choice(values, "planet"), Landing())
            landing.guns = plus(landing.guns, as_force(read.amounts(values, "ships")))
            return WAIT

        return [Action("bombard", "Aim a bombardment", form, do=bombard, extends=True)] if able else []

    def _infectable(self, game: Ti3, action: Activation) -> list[str]:
        """X-89 takes one ship's shot, and needs no landing."""
        is_armed = game.has(self.seat, Trait.BACTERIA) and self._idle_guns(game, action)
        if not is_armed or galaxy.enemies(game, action.system, self.seat):
            return []
        return [
            planet
            for planet in galaxy.planets_in(game, action.system)
            if game.worlds[planet].owner != self.seat and Unit.TROOP in game.worlds[planet].units
        ]

    def _infect(self, game: Ti3, action: Activation, idle: Force) -> list[Action]:
        weapon = game.cause(self.seat, Trait.BACTERIA)
        targets = [planet_option(game, planet) for planet in self._infectable(game, action)]

        def infect(values: Values) -> Flow:
            landing = action.landings.setdefault(read.choice(values, "planet"), Landing())
            landing.guns = landing.guns or {next(iter(idle)): 1}
            landing.bacteria = True
            return WAIT

        where = Choice("planet", "Planet", targets, infer=True)
        warning = "You will discard all your action cards."
        return [Action("bacteria", f"Use {weapon}", [where], do=infect, warn=lambda _: warning)] if targets else []

    def _finish(self, game: Ti3, action: Activation) -> Flow:
        for planet, landing in action.landings.items():
            if landing.units and why_no_landing(game, action, planet) and game.worlds[planet].owner is not None:
                landing.units, landing.leaders = {}, []
            if landing.units and not landing.bacteria:
                landing.guns = plus(landing.guns, self._able(game, planet, self._idle_guns(game, action)))
        return [Assault(seat=self.seat, planet=planet) for planet in action.landings]
