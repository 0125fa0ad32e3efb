"""The pack as entries for `/rules` and `spacegm cards`."""

from collections.abc import Iterator

from rulesets.kernel import CardSheet, listed
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.rows import Race, UnitRow
from rulesets.ti3.content.terms import WHEN
from rulesets.ti3.content.units import LABELS, shown


def _sheet(name: str, deck: str, kind: str, text: str, copies: int = 1, *, automated: bool = True) -> CardSheet:
    manual = " Not automated: its effect is entered with /adjust." * (not automated)
    return CardSheet(
        name=name, deck=deck, kind=kind, copies=copies, automated=automated, stand_in=False, text=text + manual
    )


def _race(pack: Ti3Pack, race: Race) -> str:
    abilities = " ".join(each.text for each in pack.abilities if each.race == race.name)
    return (
        f"{abilities} Starts with a space dock, {shown(race.force)}; {listed(race.techs)}; "
        f"{listed(rank.title() for rank in race.leaders)}; contracts {listed(map(str, race.contracts))}; "
        f"and counters {race.strategy} Strategy, {race.command} Command, {race.fleet} Fleet."
    )


def _unit(row: UnitRow) -> str:
    facts = [f"Costs {row.cost}" + f" for {row.batch}" * (row.batch > 1)]
    facts += [f"hits on {row.combat}" + f" with {row.dice} dice" * (row.dice > 1)] * bool(row.dice)
    facts += [f"moves {row.move}"] * bool(row.move) + [f"holds {row.capacity}"] * bool(row.capacity)
    return f"{', '.join(facts)}. {row.code} on the map." + f" You have {row.limit} pieces." * bool(row.limit)


def card_sheets(pack: Ti3Pack) -> Iterator[CardSheet]:
    for agenda in pack.agendas:
        kind = "political card" + ", a law" * agenda.law
        yield _sheet(agenda.name, "political", kind, agenda.text, automated=bool(agenda.effects or agenda.against))
    for card in pack.actions:
        text = f"Play {listed((WHEN[timing] for timing in card.when), 'or')}. {card.text}"
        yield _sheet(card.name, "action", "action card", text, card.copies, automated=bool(card.effects))
    for tech in pack.techs:
        needs = listed(tech.needs_all) or listed(tech.needs_one, "or")
        yield _sheet(tech.name, "technology", f"{tech.colour} technology", tech.text + f" Needs {needs}." * bool(needs))
    for row in pack.objectives:
        kind = "secret objective" if row.stage == "secret" else f"Stage {row.stage} objective"
        yield _sheet(row.name, "objective", kind, row.text + f" Worth {row.points}." * bool(row.points))
    for race in pack.races:
        yield _sheet(race.title, "race", "race", _race(pack, race))
    for unit in pack.units:
        yield _sheet(LABELS[unit.name][0].upper() + LABELS[unit.name][1:], "unit", "unit", _unit(unit))
    for planet in pack.planets:
        specialty = f", and a {planet.specialty} specialty" * bool(planet.specialty)
        yield _sheet(
            planet.name, "planet", "planet", f"{planet.resources} resources, {planet.influence} influence{specialty}."
        )
