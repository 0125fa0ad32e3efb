"""Drafting, activating and aiming cards."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.fourd.computer.smart.estate import Held
from rulesets.fourd.computer.smart.outlook import Outlook, Plan, about
from rulesets.fourd.computer.smart.realm import UNSEEN_PLANET
from rulesets.fourd.content.effects import HOSTILE, Instant, Lasting
from rulesets.fourd.content.pack import Kind
from rulesets.fourd.phases.develop import eligible_victims
from rulesets.fourd.rules.instants import GAINS, Happen, times_paid
from rulesets.kernel import Seat, move, who

_WORTH_ACTIVATING = 0.1


def ranked_row(outlook: Outlook, seat: Seat) -> list[tuple[str, float]]:
    """Each card with what taking it would gain, the best first."""
    gains = {name: _taking(outlook, seat, name) for name in outlook.game.row}
    return sorted(gains.items(), key=lambda pair: -pair[1])


def _taking(outlook: Outlook, seat: Seat, name: str) -> float:
    card = outlook.game.card(name)
    if card.kind is Kind.EVENT:
        return outlook.gain(seat, _resolved(outlook, seat, name, None))
    held = Held(name, card, active=False)
    holding = outlook.after({seat: outlook[seat].given(held)})
    return max(outlook.gain(seat, later) for _, later in [(None, holding), *_uses(holding, seat, held)])


def activations(outlook: Outlook, seat: Seat) -> list[Plan]:
    """Those that pay, the best first, but a planet before any technology that it would cheapen."""
    realm, plans = outlook[seat], []
    for held in (held for held in realm.cards if not held.active):
        # What the card would be worth if kept for later is set aside, or nothing would ever be activated.
        kept = realm.option(held)
        waits = held.card.kind is Kind.ESPIONAGE and outlook.horizon.incomes > 0
        for victim, later in _uses(outlook, seat, held):
            gain = outlook.gain(seat, later) + (kept / 2 if waits else kept)
            if gain > _WORTH_ACTIVATING:
                plans.append(_activation(outlook, seat, held, victim, gain))
    return sorted(plans, key=lambda plan: -plan.gain)


def _activation(outlook: Outlook, seat: Seat, held: Held, victim: Seat | None, gain: float) -> Plan:
    if victim is not None:
        reason = f"{held.name} does you most good on {who(victim)}, and the harm is worth its price."
        return Plan(move("activate", card=held.name, victim=str(victim)), reason, gain)
    realm = outlook[seat]
    reason = f"By the end, {held.name} should bring in {about(gain)} more than its ${realm.price(held.card)} is worth."
    lacking = {name for tech in realm.of_kind(Kind.TECHNOLOGY, active=False) for name in tech.card.resources}
    cheapens = held.card.kind is Kind.PLANET and (lacking - realm.resources).intersection(held.card.resources)
    return Plan(move("activate", card=held.name), reason, gain + (10 if cheapens else 0))


def _uses(outlook: Outlook, seat: Seat, held: Held) -> Iterator[tuple[Seat | None, Outlook]]:
    """Each way to activate a card that the seat can afford now, by its victim."""
    realm, card = outlook[seat], held.card
    price = realm.price(card)
    if card.kind is not Kind.ESPIONAGE:
        if price <= realm.money:
            working = outlook.after({seat: realm.paid(-price).switched(held.name)})
            yield None, _resolved(working, seat, held.name, None)
        return
    last_round = outlook.game.round + card.rounds - 1 if card.rounds else None
    for victim in eligible_victims(outlook.game, seat, held.name):
        cost = max(0, card.cost - realm.bonus[Lasting.SPYCRAFT] + outlook[victim].bonus[Lasting.COUNTERSPY])
        if cost <= realm.money:
            planted = outlook[victim].given(Held(held.name, card, True, last_round))
            played = outlook.after({seat: realm.paid(-cost).without(held.name), victim: planted})
            yield victim, _resolved(played, seat, held.name, victim)


def best_target(outlook: Outlook, effect: Happen) -> Plan:
    outcomes = _outcomes(outlook, effect.seat, effect.kind, effect.amount, effect.victim)
    offered = [option.value for option in effect.choices(outlook.game) or ()]
    target = max(offered, key=lambda choice: outcomes.get(choice, outlook).lead(effect.seat))
    if effect.kind in HOSTILE and effect.victim is None:
        return Plan(move("choose", target=target), f"Harm to {who(int(target))} does most for your own chances.")
    return Plan(move("choose", target=target), f"Of these, {target} makes the most difference to the final score.")


def _resolved(outlook: Outlook, seat: Seat, name: str, victim: Seat | None) -> Outlook:
    for effect in outlook.game.card(name).instant:
        outlook = _best(outlook, seat, _outcomes(outlook, seat, effect.kind, effect.amount, victim))
    return outlook


def _best(outlook: Outlook, seat: Seat, outcomes: dict[str, Outlook]) -> Outlook:
    return max(outcomes.values(), key=lambda later: later.lead(seat), default=outlook)


def _outcomes(outlook: Outlook, seat: Seat, kind: Instant, amount: int, victim: Seat | None) -> dict[str, Outlook]:
    """What an effect can come to, by the choice that its owner would make."""
    realm = outlook[seat]
    if kind in HOSTILE and victim is None:
        harms = {other: _harms(outlook, seat, kind, amount, other) for other in outlook.game.others(seat)}
        return {str(other): _best(outlook, seat, outcomes) for other, outcomes in harms.items()}
    if kind in HOSTILE and victim is not None:
        return _harms(outlook, seat, kind, amount, victim)
    if kind is Instant.GRANT:
        idle = [held.name for held in realm.cards if not held.active and held.card.kind is not Kind.ESPIONAGE]
        return {name: outlook.after({seat: realm.switched(name)}) for name in idle}
    if kind is Instant.PURGE:
        planted = realm.of_kind(Kind.ESPIONAGE, active=True)
        return {held.name: outlook.after({seat: realm.without(held.name)}) for held in planted}
    return {"": _gift(outlook, seat, kind, amount)}


def _harms(outlook: Outlook, seat: Seat, kind: Instant, amount: int, victim: Seat) -> dict[str, Outlook]:
    realm = outlook[victim]
    if kind is Instant.STEAL:
        return {"": outlook.paying(victim, seat, amount)}
    if kind is Instant.LOSE:
        return {"": outlook.after({victim: realm.paid(-amount)})}
    working = realm.of_kind(Kind.TECHNOLOGY if kind is Instant.SABOTAGE else Kind.PLANET, active=True)
    names = [held.name for held in working if held.card.deck != "homeworld"]
    return {name: outlook.after({victim: realm.switched(name)}) for name in names}


def _gift(outlook: Outlook, seat: Seat, kind: Instant, amount: int) -> Outlook:
    realm = outlook[seat]
    if kind in GAINS:
        return outlook.after({seat: realm.paid(amount * times_paid(outlook.game, seat, kind))})
    match kind:
        case Instant.OTHERS_GAIN | Instant.OTHERS_LOSE:
            change = amount if kind is Instant.OTHERS_GAIN else -amount
            return outlook.after({other: outlook[other].paid(change) for other in outlook.game.others(seat)})
        case Instant.FAME:
            return outlook.after({seat: replace(realm, fame=realm.fame + amount)})
        case Instant.SURVEY:
            return outlook.after({seat: replace(realm, fame=realm.fame + UNSEEN_PLANET)})
        case Instant.AMNESTY:
            return outlook.after({seat: replace(realm, wronged=frozenset())})
        case Instant.ARMISTICE:
            return outlook.disarmed(seat)
    return outlook
