"""What happens on one planet once the landings are fixed: bombardment, invasion combat and conquest."""

from rulesets.kernel import Action, Ask, Flow, Move, Seat, Step, Values, strong, who
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.combat import volleys
from rulesets.ti3.combat.battle import EndFight
from rulesets.ti3.combat.dice import hits, pds_dice, roll
from rulesets.ti3.combat.fights import FightStep
from rulesets.ti3.combat.landings import disembark, landing_party, lose_invaders, planned, reanimate
from rulesets.ti3.combat.settling import settle, wipe_out
from rulesets.ti3.content.terms import Rank, Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import Force, Unit, add, cheapest, count, only, plus, shown, some
from rulesets.ti3.pieces import Fight
from rulesets.ti3.rules import agreements, galaxy, hands, leaders, planets, reports
from rulesets.ti3.rules.doctrine import ByDoctrine
from rulesets.ti3.state import Ti3


def why_shielded(game: Ti3, seat: Seat, planet: str, kind: Unit) -> str:
    world = game.worlds[planet]
    if world.owner in (None, seat):
        return f"{planet} is not an opponent's."
    if Unit.DOCK in world.units and (law := game.cause(seat, Trait.DOCKS_SHIELD)):
        return f"{law} protects planets with a space dock."
    if Unit.PDS in world.units and world.owner is not None:
        if leaders.is_at(game, world.owner, Rank.SCIENTIST, planet):
            return f"The Scientist and PDS on {planet} stop all bombardment."
        if kind is Unit.DREADNOUGHT and not game.has(seat, Trait.BOMBARD_PAST_PDS):
            return f"The PDS on {planet} stop dreadnoughts from bombarding."
    return ""


def why_no_bombarding(game: Ti3, seat: Seat, planet: str, kind: Unit) -> str:
    if shield := why_shielded(game, seat, planet, kind):
        return shield
    landing = game.activation.landings.get(planet) if game.activation else None
    if kind is Unit.DREADNOUGHT and not (landing and landing.units):
        return "A dreadnought bombards only a planet that you are invading: land there first."
    return ""


class Assault(Step[Ti3], tag="ti3.assault"):
    seat: Seat
    planet: str

    def run(self, game: Ti3) -> Flow:
        seat, planet = self.seat, self.planet
        world = game.worlds[planet]
        landing = planned(game, planet)
        if world.irradiated and Unit.TROOP in landing.units:
            game.announce(f"Radiation on {planet} kills the landing force, and fades.")
            world.irradiated = False
            wipe_out(game, seat, planet)
            return None
        if world.owner is None:
            return settle(game, seat, planet) if Unit.TROOP in landing.units else None
        if world.owner == seat:
            disembark(game, seat, planet, landing.units, landing_party(game, seat, planet))
            return None
        game.fight = Fight(id=game.next_id(), system=world.system, attacker=seat, defender=world.owner, planet=planet)
        if attack := plus(landing.units, _guns(game, game.fight)):
            reports.muster(game, game.fight, attack, world.units)
        return [Parley(seat=world.owner), Approach(), EndFight()]


class Parley(ByDoctrine, tag="ti3.parley"):
    """A Diplomat may turn an invasion back."""

    def run(self, game: Ti3) -> Flow:
        fight = game.fight
        if fight is None or not planned(game, fight.planet).units:
            return None
        ready = game.worlds[fight.planet].shielded_until < game.round
        return super().run(game) if ready and leaders.is_at(game, self.seat, Rank.DIPLOMAT, fight.planet) else None

    def title(self, game: Ti3) -> str:
        return "decide whether their Diplomat turns the invasion back"

    def choices(self, game: Ti3) -> Ask:
        assert game.fight
        planet = game.fight.planet
        landing = planned(game, planet)

        def shield(_: Values) -> None:
            game.conclude(f"{who(self.seat)}'s Diplomat turns back the invasion of {planet}. The invaders re-embark.")
            game.worlds[planet].shielded_until = game.round + 1
            landing.units, landing.leaders = {}, []

        actions = [
            Action("shield", "Turn it back", do=shield, aliases=("yes",)),
            Action("fight", "Fight", do=lambda _: None, aliases=("no",)),
        ]
        text = (
            f"{who(game.fight.attacker)} invades {planet} with {shown(landing.units)}. Your Diplomat can turn them "
            "back, and then cannot protect this planet again this round or next."
        )
        return Ask(text, actions, Move(action="shield"))


def _moment(fight: Fight, *timings: Timing) -> Occasion:
    picks = {"system": [fight.system], "planet": [fight.planet]}
    return Occasion(timings=list(timings), key=f"{fight.id}/{fight.round}", picks=picks)


def _guns(game: Ti3, fight: Fight) -> Force:
    """The ships that will fire on the planet. X-89 is not bombardment, so no bar on bombarding stops it."""
    ships = galaxy.fleet(game, fight.system, fight.attacker)
    landing = planned(game, fight.planet)
    guns: Force = {}
    for kind, number in landing.guns.items():
        if landing.bacteria or not why_no_bombarding(game, fight.attacker, fight.planet, kind):
            add(guns, kind, min(number, count(ships, kind)))
    return guns


def _garrison(game: Ti3, fight: Fight) -> int:
    world = game.worlds[fight.planet]
    return world.units.get(Unit.TROOP, 0) if world.owner == fight.defender else 0


def _invaders(game: Ti3, fight: Fight) -> Force:
    return only(planned(game, fight.planet).units, (Unit.FIGHTER, Unit.TROOP))


class Approach(FightStep, tag="ti3.approach"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        landing = planned(game, fight.planet)
        steps: list[Step[Ti3]] = []
        if landing.units:
            held = shown(game.worlds[fight.planet].units)
            heading = strong(f"Invasion of {fight.planet}.")
            game.announce(
                f"{heading} {who(fight.attacker)} lands {shown(landing.units)}. {who(fight.defender)} has {held}."
            )
            agreements.break_by_attack(game, *fight.sides)
        if _guns(game, fight) and _garrison(game, fight):
            if not landing.bacteria:
                text = f"{shown(_guns(game, fight))} will bombard {fight.planet}."
                steps.append(Offer.of(_moment(fight, Timing.BOMBARDMENT), [fight.defender], text))
            steps += [Bombard(), Toll()]
        if landing.units:
            steps += [Flak(), Toll(), InvasionRound(), Outcome()]
        return steps


class Bombard(FightStep, tag="ti3.bombard"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        seat = fight.attacker
        guns = _guns(game, fight)
        if planned(game, fight.planet).bacteria:
            game.conclude(f"{who(seat)} uses {strong(game.cause(seat, Trait.BACTERIA))} on {fight.planet}.")
            planets.kill(game, fight.planet, Unit.TROOP, _garrison(game, fight))
            hands.discard(game, seat, game.hands[seat])
            return None
        if card := game.cause(fight.defender, Trait.DUG_IN, fight.planet):
            game.announce(f"{card}: the ground forces on {fight.planet} ignore the bombardment.")
            return None
        return roll(game, seat, f"bombards {fight.planet}", volleys.bombardment(game, fight, guns).dice({}))


class Flak(FightStep, tag="ti3.flak"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        dice = pds_dice(game, fight.defender, [fight.planet])
        if dice and any(leader.rank is Rank.AGENT for leader in landing_party(game, fight.attacker, fight.planet)):
            game.announce(f"{who(fight.attacker)}'s Agent silences the PDS.")
            return None
        return roll(game, fight.defender, "fires at the landing", dice)


class Toll(FightStep, tag="ti3.toll"):
    """Hits take the invader's fighters first, since only ground forces can hold the planet."""

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        invaders = _invaders(game, fight)
        lost = cheapest(invaders if fight.rolling else only(invaders, [Unit.TROOP]), hits(game, fight.defender))
        lose_invaders(game, fight.attacker, fight.planet, lost)
        planets.kill(game, fight.planet, Unit.TROOP, min(hits(game, fight.attacker), _garrison(game, fight)))
        game.dice = {}
        if fight.rolling:
            game.lapse(Span.COMBAT_ROUND)
            fight.round += 1
            fight.rolling = False
        return None


class InvasionRound(FightStep, tag="ti3.invasion_round"):
    offered: bool = False

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        invaders, garrison = _invaders(game, fight), _garrison(game, fight)
        if not (invaders and garrison):
            return None
        if self.offered:
            return [*(GroundFire(seat=seat) for seat in fight.sides), Toll(), InvasionRound()]
        first = fight.round == 1
        timings = [Timing.COMBAT_ROUND]
        if first:
            timings.append(Timing.INVASION)
        moment = _moment(fight, *timings)
        text = f"Round {fight.round} on {fight.planet}: {shown(invaders)} against {some(garrison, Unit.TROOP)}."
        return [Offer.of(moment, fight.sides, text, "" if first else "dice"), InvasionRound(offered=True)]


class GroundFire(FightStep, tag="ti3.ground_fire"):
    seat: Seat

    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        seat, planet = self.seat, fight.planet
        fight.rolling = True
        if seat == fight.attacker:
            force = _invaders(game, fight)
            ranks = [leader.rank for leader in landing_party(game, seat, planet)]
            volley = volleys.invaders_round(game, fight, force, ranks)
        else:
            force = {Unit.TROOP: _garrison(game, fight)}
            volley = volleys.garrison_round(game, fight)
        return roll(game, seat, f"rolls round {fight.round}", volley.dice(force), volley.rerolls)


class Outcome(FightStep, tag="ti3.outcome"):
    def fight_on(self, game: Ti3, fight: Fight) -> Flow:
        seat, planet = fight.attacker, fight.planet
        landing, party = planned(game, planet), landing_party(game, seat, planet)
        if Unit.TROOP not in landing.units:
            game.conclude(f"{who(fight.defender)} holds {strong(planet)}.")
            lose_invaders(game, seat, planet, only(landing.units, [Unit.PDS]), ", since the landing has failed")
            for leader in party:
                leaders.capture(game, seat, leader, fight.defender)
            return reanimate(game, fight.defender, planet, fight.dead) if _garrison(game, fight) else None
        game.conclude(f"{who(seat)} takes {strong(planet)} from {who(fight.defender)}, with {shown(landing.units)}.")
        agent = any(leader.rank is Rank.AGENT for leader in party)
        steps = planets.transfer(game, planet, seat, invaded=True, keep=agent)
        disembark(game, seat, planet, landing.units, party)
        return [*steps, *reanimate(game, seat, planet, fight.dead)]
