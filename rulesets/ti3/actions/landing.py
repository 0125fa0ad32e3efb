"""The landing step: who goes down to which planet, and which ships bombard."""

from collections.abc import Iterator
from random import Random

from rulesets.kernel import WAIT, Action, Amounts, Ask, Choice, Field, Flow, Move, Refusal, Seat, Turn, Values, who
from rulesets.ti3.actions.cargo import Load, chosen_leaders, leader_options
from rulesets.ti3.cards.playing import Occasion, uses
from rulesets.ti3.combat.invasion import Assault, disembark, why_no_bombarding
from rulesets.ti3.content.terms import MECATOL, Timing
from rulesets.ti3.content.traits import Trait
from rulesets.ti3.content.units import (
    CARGO,
    HURT,
    PDS_A_PLANET,
    Force,
    Unit,
    as_force,
    count,
    only,
    plus,
    shown,
    unit_options,
)
from rulesets.ti3.pieces import Activation, Landing, Leader
from rulesets.ti3.rules import agreements, galaxy, money, phrasing
from rulesets.ti3.rules.planets import planet_option, room_on
from rulesets.ti3.state import Ti3


def why_no_landing(game: Ti3, action: Activation, planet: str) -> str:
    seat, owner = action.seat, game.worlds[planet].owner
    if owner == seat:
        return ""
    if action.other:
        return "In a transfer you may land only on your own planets."
    if owner is None:
        ban = game.cause(seat, Trait.NO_SETTLING)
        return f"{ban} bars you from landing on a neutral planet." if ban else _why_too_dear(game, action, planet)
    ban = game.cause(seat, Trait.NO_INVADING, planet) or game.cause(seat, Trait.TRUCE)
    ban = ban or (game.cause(seat, Trait.ONLY_MECATOL) if planet != MECATOL else "")
    return f"{ban} bars you from invading {planet}." if ban else ""


def _why_too_dear(game: Ti3, action: Activation, planet: str) -> str:
    law = game.cause(action.seat, Trait.LANDING_FEE)
    wanted = (each for each in {*action.landings, planet} if law and game.worlds[each].owner is None)
    fee = sum(money.worth(game, each)[0] for each in wanted)
    return (
        f"You cannot pay the {fee} resources that {law} asks."
        if fee and fee > money.Purse(game, action.seat).total
        else ""
    )


class Land(Turn[Ti3], tag="ti3.land"):
    """Landings on one's own planets are made at once. The rest are fixed together, and fought in the order given."""

    opened: bool = False

    def run(self, game: Ti3) -> Flow:
        action = game.activation
        if action is None:
            return None
        sunlit = count(galaxy.fleet(game, action.system, self.seat), Unit.WAR_SUN) and not action.other
        rivals = any(
            game.worlds[each].owner not in (None, self.seat) for each in galaxy.planets_in(game, action.system)
        )
        self.opened = self.opened or bool(self._sites(game, action) or (sunlit and rivals))
        return WAIT if self.opened else None

    def title(self, game: Ti3) -> str:
        return "land"

    def ask(self, game: Ti3, seat: Seat) -> Ask:
        action = game.activation
        assert action
        sites, idle = self._sites(game, action), self._idle_guns(game, action)
        hostile = any(game.worlds[planet].owner is not None for planet in action.landings)
        actions = [self._land(game, action, sites)] if sites else []
        ashore = action.landings or all(game.worlds[planet].owner == seat for planet in sites)
        actions += [
            Action(
                "done",
                "Start the invasion" if hostile else "Finish landing",
                do=lambda _: self._finish(game, action),
                warn=lambda _: "You have landed on no new planet, though you could." * (not ashore),
                aliases=("go", "end"),
            ),
            Action("stay", "Land no more", do=lambda _: self._finish(game, action), unlisted=True, weight=0.2),
        ]
        actions += self._bombard(game, action, idle)
        if not action.other:
            moment = Occasion(timings=[Timing.LANDING], picks={"system": [action.system]})
            actions += uses(game, seat, moment, [self])
        lines = [
            f"Aboard in {each}: {self._hold(game, action, each).wording() or 'nothing'}." for each in action.systems
        ]
        for planet in (each for system in action.systems for each in galaxy.planets_in(game, system)):
            plan = action.landings.get(planet, Landing())
            planned = f" You will land {shown(plan.units)}." * bool(plan.units)
            lines.append(
                f"{planet}: {planet_option(game, planet).detail}.{planned}"
                + f" {shown(plan.guns)} will bombard." * bool(plan.guns)
            )
        lines += ["Ships that you give no target bombard the first planet you invade."] * bool(hostile and idle)
        return Ask("\n".join(lines), actions, Move(action="stay"), {"build": "That comes after landing. Say: done"})

    def _hold(self, game: Ti3, action: Activation, system: str) -> Load:
        """What is aboard and has not been sent anywhere."""
        kinds = CARGO if game.has(self.seat, Trait.FIGHTER_LANDING) and not action.other else (Unit.TROOP, Unit.PDS)
        force, sent = only(galaxy.fleet(game, system, self.seat), kinds), set[int]()
        for landing in action.landings.values():
            force, sent = plus(force, landing.units, -1), sent | {*landing.leaders}
        party = enumerate(game.players[self.seat].leaders)
        return Load({system: force}, [each for index, each in party if each.place == system and index not in sent])

    def _fit(self, game: Ti3, action: Activation, planet: str) -> tuple[Force, list[Leader]]:
        """What of the hold could go down to a planet."""
        world, hold = game.worlds[planet], self._hold(game, action, game.worlds[planet].system)
        force, sent = hold.force, action.landings.get(planet, Landing()).units
        room = room_on(game, planet, Unit.PDS) if world.owner == self.seat else PDS_A_PLANET - sent.get(Unit.PDS, 0)
        force[Unit.PDS] = min(force.get(Unit.PDS, 0), room)
        force = only(force, CARGO if world.owner not in (None, self.seat) else (Unit.TROOP, Unit.PDS))
        escorted = world.owner == self.seat or Unit.TROOP in force or Unit.TROOP in sent
        return (force, hold.leaders) if escorted else ({}, [])

    def _sites(self, game: Ti3, action: Activation) -> list[str]:
        calm = (system for system in action.systems if not galaxy.enemies(game, system, self.seat))
        planets = (planet for system in calm for planet in galaxy.planets_in(game, system))
        return [
            each for each in planets if any(self._fit(game, action, each)) and not why_no_landing(game, action, each)
        ]

    def _land(self, game: Ti3, action: Activation, sites: list[str]) -> Action:
        seat = self.seat

        def order(values: Values) -> tuple[str, Load]:
            force = as_force({unit: number for unit, number in values["units"].items() if "/" not in unit})
            party = chosen_leaders(self._fit(game, action, values["planet"])[1], values["units"])
            return values["planet"], Load({"": force}, party)

        def form(values: Values) -> Iterator[Field]:
            planets = (planet for system in action.systems for planet in galaxy.planets_in(game, system))
            nothing = "You have nothing aboard that could land there."
            barred = {each: "" if each in sites else why_no_landing(game, action, each) or nothing for each in planets}
            options = [planet_option(game, planet, reason) for planet, reason in barred.items()]
            yield Choice("planet", "Planet", options, word="on", infer=True)
            force, party = self._fit(game, action, values["planet"])
            yield Amounts("units", "Land", [*unit_options(force), *leader_options(party)], offer_all=True)

        def check(values: Values) -> None:
            planet, load = order(values)
            going = plus(action.landings.get(planet, Landing()).units, load.force)
            if game.worlds[planet].owner != seat and Unit.TROOP not in going:
                raise Refusal(f"{planet} is not yours, so whatever lands there needs a ground force with it.")

        def warn(values: Values) -> str:
            world = game.worlds[values["planet"]]
            if values["planet"] in action.landings:
                return ""
            if world.owner is not None and world.owner in agreements.partners(game, seat):
                return f"Invading ends your trade agreement with {who(world.owner)}."
            return f"Radiation will kill the next force to land on {values['planet']}." * world.irradiated

        def land(values: Values) -> Flow:
            planet, load = order(values)
            if game.worlds[planet].owner == seat:
                game.announce(f"• {load.wording()} to {planet}")
                disembark(game, seat, planet, load.force, load.leaders)
                return WAIT
            landing = action.landings.setdefault(planet, Landing())
            landing.units = plus(landing.units, load.force)
            mine = game.players[seat].leaders
            landing.leaders += [index for index, each in enumerate(mine) if any(each is one for one in load.leaders)]
            return WAIT

        def sample(rng: Random) -> Values:
            wanted = [each for each in sites if game.worlds[each].owner != seat and each not in action.landings]
            force, party = self._fit(game, action, planet := rng.choice(wanted or sites))
            units = {unit.value: max(1, number // max(1, len(wanted))) for unit, number in force.items()}
            return {"planet": planet, "units": units | {each.value: 1 for each in leader_options(party)}}

        return Action(
            "land",
            "Land",
            form,
            do=land,
            check=check,
            warn=warn,
            summary=lambda values: f"Land {order(values)[1].wording()} on {values['planet']}",
            sampler=sample,
            aliases=("invade",),
            rephrase=phrasing.landing,
            example=f"land {sites[0]} 1 gf",
            prefill={"planet": sites[0]} if len(sites) == 1 else {},
            extends=True,
            weight=8 if any(game.worlds[each].owner != seat for each in sites) else 0.5,
        )

    def _idle_guns(self, game: Ti3, action: Activation) -> Force:
        ships = {} if action.other else galaxy.fleet(game, action.system, self.seat)
        idle = {kind: count(ships, kind) for kind in HURT if count(ships, kind)}
        for landing in action.landings.values():
            idle = plus(idle, landing.guns, -1)
        return idle

    def _able(self, game: Ti3, planet: str, guns: Force) -> Force:
        if Unit.TROOP not in game.worlds[planet].units:
            return {}
        return {kind: number for kind, number in guns.items() if not why_no_bombarding(game, self.seat, planet, kind)}

    def _bombard(self, game: Ti3, action: Activation, idle: Force) -> list[Action]:
        able = {each: guns for each in galaxy.planets_in(game, action.system) if (guns := self._able(game, each, idle))}
        where = Choice("planet", "Planet", [planet_option(game, planet) for planet in able], infer=True)

        def form(values: Values) -> Iterator[Field]:
            yield where
            yield Amounts("ships", "Ships", unit_options(able[values["planet"]]), word="with", offer_all=True)

        def bombard(values: Values) -> Flow:
            landing = action.landings.setdefault(values["planet"], Landing())
            landing.guns = plus(landing.guns, as_force(values["ships"]))
            return WAIT

        def infect(values: Values) -> Flow:
            bombard({**values, "ships": {next(iter(able[values["planet"]])): 1}})
            action.landings[values["planet"]].bacteria = True
            return WAIT

        actions = [Action("bombard", "Aim a bombardment", form, do=bombard, extends=True)]
        if weapon := game.cause(self.seat, Trait.BACTERIA):
            warning = "You will discard all your action cards."
            actions.append(Action("bacteria", f"Use {weapon}", [where], do=infect, warn=lambda _: warning))
        return actions if able else []

    def _finish(self, game: Ti3, action: Activation) -> Flow:
        for planet, landing in action.landings.items():
            if landing.units and why_no_landing(game, action, planet) and game.worlds[planet].owner is not None:
                landing.units, landing.leaders = {}, []
            if landing.units:
                landing.guns = plus(landing.guns, self._able(game, planet, self._idle_guns(game, action)))
        return [Assault(seat=self.seat, planet=planet) for planet in action.landings]
