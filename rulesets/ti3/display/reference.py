"""The pack as entries for `/rules` and `spacegm cards`."""

from collections.abc import Iterator

from rulesets.kernel import CardSheet, listed
from rulesets.ti3.content.pack import Ti3Pack
from rulesets.ti3.content.rows import Race, UnitRow
from rulesets.ti3.content.terms import WHEN
from rulesets.ti3.content.units import LABELS, shown


def _sheet(name: str, deck: str, kind: str, text: str, copies: int = 1, *, automated: bool = True) -> CardSheet:
    if not automated:
        text += " Not automated: its effect is entered with /adjust."
    return CardSheet(name=name, deck=deck, kind=kind, copies=copies, automated=automated, stand_in=False, text=text)


def _race(pack: Ti3Pack, race: Race) -> str:
    abilities = " ".join(ability.text for ability in pack.abilities if ability.race == race.name)
    return (
        f"{abilities} Starts with a space dock, {shown(race.force)}; {listed(race.techs)}; "
        f"{listed(rank.title() for rank in race.leaders)}; contracts {listed(map(str, race.contracts))}; "
        f"and counters {race.strategy} Strategy, {race.command} Command, {race.fleet} Fleet."
    )


def _unit(row: UnitRow) -> str:
    facts = [f"Costs {row.cost} for {row.batch}" if row.batch > 1 else f"Costs {row.cost}"]
    if row.dice > 1:
        facts.append(f"hits on {row.combat} with {row.dice} dice")
    elif row.dice:
        facts.append(f"hits on {row.combat}")
    if row.move:
        facts.append(f"moves {row.move}")
    if row.capacity:
        facts.append(f"holds {row.capacity}")
    text = f"{', '.join(facts)}."
    if row.limit:
        text += f" You have {row.limit} pieces."
    return text


def card_sheets(pack: Ti3Pack) -> Iterator[CardSheet]:
    for agenda in pack.agendas:
        kind = "political card, a law" if agenda.law else "political card"
        yield _sheet(agenda.name, "political", kind, agenda.text, automated=bool(agenda.effects or agenda.against))
    for card in pack.actions:
        text = f"Play {listed((WHEN[timing] for timing in card.when), 'or')}. {card.text}"
        yield _sheet(card.name, "action", "action card", text, card.copies, automated=bool(card.effects))
    for tech in pack.techs:
        needs = listed(tech.needs_all) or listed(tech.needs_one, "or")
        text = f"{tech.text} Needs {needs}." if needs else tech.text
        yield _sheet(tech.name, "technology", f"{tech.colour} technology", text)
    for row in pack.objectives:
        kind = "secret objective" if row.stage == "secret" else f"Stage {row.stage} objective"
        text = f"{row.text} Worth {row.points}." if row.points else row.text
        yield _sheet(row.name, "objective", kind, text)
    for race in pack.races:
        yield _sheet(race.title, "race", "race", _race(pack, race))
    for unit in pack.units:
        yield _sheet(LABELS[unit.name][0].upper() + LABELS[unit.name][1:], "unit", "unit", _unit(unit))
    for planet in pack.planets:
        specialty = f", and a {planet.specialty} specialty" if planet.specialty else ""
        yield _sheet(
            planet.name, "planet", "planet", f"{planet.resources} resources, {planet.influence} influence{specialty}."
        )
