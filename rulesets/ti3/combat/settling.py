"""Landing on a neutral planet, and whatever its domain counter has in store."""

from typing import Literal

from rulesets.kernel import Flow, Seat, Step, strong, who
from rulesets.ti3.cards.playing import Occasion, Offer
from rulesets.ti3.cards.scope import Scope
from rulesets.ti3.cards.script import perform
from rulesets.ti3.combat import volleys
from rulesets.ti3.combat.dice import faces, hits, roll
from rulesets.ti3.combat.exploration import turn_up
from rulesets.ti3.combat.landings import disembark, landing_party, lose_invaders, planned, reanimate
from rulesets.ti3.content.domains import Domain, Find
from rulesets.ti3.content.terms import Timing
from rulesets.ti3.content.traits import Span, Trait
from rulesets.ti3.content.units import Force, Unit, cheapest, only, shown, some
from rulesets.ti3.pieces import Fight, Lasting
from rulesets.ti3.rules import leaders, money, planets
from rulesets.ti3.rules.leaders import Steps
from rulesets.ti3.rules.rolls import Roll
from rulesets.ti3.state import Ti3

_LAZAX_VOTES = 3
_SETTLERS, _SETTLERS_NEED = 2, 6


def settle(game: Ti3, seat: Seat, planet: str) -> Steps:
    if not _pay_fee(game, seat, planet):
        return []
    world, domain = game.worlds[planet], None
    if world.unexplored:
        domain = turn_up(game, planet)
        game.announce(f"{who(seat)} lands on {planet}, and finds {strong(domain.name)}. {domain.text}")
        if domain.find is Find.RADIATION:
            wipe_out(game, seat, planet)
            return []
        if domain.find is Find.SETTLERS:
            return Settlers(seat=seat, planet=planet).cast(game)
        world.biohazard = domain.find is Find.BIOHAZARD
        world.locals = domain.amount if domain.find is Find.LOCALS else 0
    if world.biohazard:
        lose_invaders(game, seat, planet, {Unit.TROOP: 1}, ", to the Biohazard")
    if Unit.TROOP not in planned(game, planet).units:
        wipe_out(game, seat, planet)
        return []
    if world.locals:
        return [Skirmish(seat=seat, planet=planet, left=world.locals)]
    steps = _occupy(game, seat, planet)
    return [*steps, *_reward(game, seat, planet, domain)] if domain else steps


def wipe_out(game: Ti3, seat: Seat, planet: str) -> None:
    """A landing on a neutral planet has failed. There is nobody to capture its leaders, so they die."""
    lose_invaders(game, seat, planet, only(planned(game, planet).units, (Unit.TROOP, Unit.PDS)))
    for leader in landing_party(game, seat, planet):
        leaders.kill(game, seat, leader)


def against_locals(game: Ti3, seat: Seat, planet: str) -> Fight:
    """For working out dice only. It starts past round 1, since no opponent has a bonus for that round."""
    return Fight(id=0, system=game.worlds[planet].system, attacker=seat, defender=seat, planet=planet, round=2)


def _pay_fee(game: Ti3, seat: Seat, planet: str) -> bool:
    purse = money.Purse(game, seat)
    if (law := game.cause(seat, Trait.LANDING_FEE)) and (fee := money.worth(game, planet)[0]):
        if fee > purse.total:
            game.announce(f"{who(seat)} cannot pay the {fee} that {law} asks for {planet}, and does not land.")
            return False
        game.announce(f"{who(seat)} pays the {fee} that {law} asks for {planet}, with {purse.pay(fee)}.")
    return True


def _occupy(game: Ti3, seat: Seat, planet: str) -> Steps:
    landing = planned(game, planet)
    game.announce(f"{who(seat)} takes {strong(planet)} with {shown(landing.units)}.")
    steps = planets.take(game, planet, seat)
    disembark(game, seat, planet, landing.units, landing_party(game, seat, planet))
    game.players[seat].deeds.settled.append(planet)
    for other in game.others(seat):
        if reward := game.plus(other, Trait.EXPLORATION):
            money.gain_goods(game, other, reward, f"as {game.cause(other, Trait.EXPLORATION)}")
    return steps


def _reward(game: Ti3, seat: Seat, planet: str, domain: Domain) -> Steps:
    world, scope = game.worlds[planet], Scope.of(seat, domain.name, {"planet": [planet]})
    match domain.find:
        case Find.WEALTH:
            money.gain_goods(game, seat, domain.amount)
        case Find.LAZAX:
            votes = Lasting(source=domain.name, span=Span.LASTING, trait=Trait.VOTES, seat=seat, amount=_LAZAX_VOTES)
            game.lasting.append(votes)
        case Find.WORMHOLE:
            game.systems[world.system].found_wormholes.append(domain.wormhole)
        case Find.INDUSTRY:
            world.exhausted = False
            return perform(scope, ["may planet picked, place space_dock 1"])
        case Find.TECHNOLOGY:
            return perform(scope, ["for left, pick_tech"])
    return []


class Settlers(Roll, tag="ti3.settlers"):
    planet: str

    def purpose(self, game: Ti3) -> str:
        return f"for the Settlers of {self.planet}, who join you on {_SETTLERS_NEED} or more"

    def succeeds(self, game: Ti3, face: int) -> bool:
        return face >= _SETTLERS_NEED

    def outcome(self, game: Ti3) -> Steps:
        rivals = [] if self.successes(game) else game.others(self.seat)
        kin = game.chance.pick("ties", rivals) if rivals else self.seat
        troops = some(_SETTLERS, Unit.TROOP)
        game.announce(f"The die shows {self.shown()}: {strong(self.planet)} goes to {who(kin)}, with {troops}.")
        steps = planets.take(game, self.planet, kin)
        planets.put(game, self.planet, Unit.TROOP, _SETTLERS)
        return steps


class Skirmish(Step[Ti3], tag="ti3.skirmish"):
    """Invasion combat against Hostile Locals. Cards and abilities help the invader's own dice, and touch no others."""

    seat: Seat
    planet: str
    left: int
    round: int = 1
    dead: int = 0
    stage: Literal["cards", "dice", "losses"] = "cards"

    def run(self, game: Ti3) -> Flow:
        seat, planet = self.seat, self.planet
        force = only(planned(game, planet).units, [Unit.TROOP])
        if game.worlds[planet].owner is not None:
            return None
        if not force:
            game.announce(f"The locals hold {strong(planet)}.")
            wipe_out(game, seat, planet)
            return None
        if not self.left:
            return [*_occupy(game, seat, planet), *reanimate(game, seat, planet, self.dead)]
        if self.stage == "cards":
            self.stage = "dice"
            moment = Occasion(timings=[Timing.COMBAT_ROUND], key=str(game.next_id()), picks={"locals": [planet]})
            text = f"Round {self.round} on {planet}: {shown(force)} against {self.left} Hostile Locals."
            return [Offer.of(moment, [seat], text, "" if self.round == 1 else "dice"), self]
        if self.stage == "dice":
            self.stage = "losses"
            ranks = [leader.rank for leader in landing_party(game, seat, planet)]
            volley = volleys.invaders_round(game, against_locals(game, seat, planet), force, ranks)
            what = f"rolls round {self.round}"
            return [*roll(game, seat, what, volley.dice(force), volley.rerolls, in_combat=True), self]
        self._take_losses(game, force)
        return self

    def _take_losses(self, game: Ti3, force: Force) -> None:
        dice = volleys.locals_round(game).dice({Unit.TROOP: self.left})
        for die in dice:
            die.face = game.chance.roll("dice", 10)
        lost, killed = cheapest(force, sum(die.hit for die in dice)), min(self.left, hits(game, self.seat))
        game.announce(f"The locals roll {faces(dice)}, and lose {killed}.")
        game.dice = {}
        lose_invaders(game, self.seat, self.planet, lost)
        game.lapse(Span.COMBAT_ROUND)
        self.left -= killed
        self.dead += killed + sum(lost.values())
        self.round += 1
        self.stage = "cards"
