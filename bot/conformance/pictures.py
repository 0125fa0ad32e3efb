"""The check that a phone can read every picture of a self-played game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.conformance.case import Case, Exercised, copy_of
from bot.conformance.failure import require
from bot.drawing.legibility import faults_in
from bot.drawing.svg import svg_of
from bot.drawing.worker import png_of
from rulesets.kernel import Command, Move, Pictures, Scene
from rulesets.kernel.agents.driver import Computer
from rulesets.kernel.agents.selfplay import commands
from rulesets.kernel.match import Match

LONGEST_NAMES = [f"{letter}WMWM Wwwmmm-Wmwmwmwmwm_WMWMW @%" for letter in "ABCDEFGHIJKLMNOP"]
_REGIONS_AT_A_TIME = 3
_CARDS_AT_A_TIME = 6
_LARGEST_PICTURE = 8 * 2**20


@dataclass(frozen=True)
class Shown:
    """`kind` is the method of `Pictures` that made it, and `subject` what it was asked for."""

    kind: str
    subject: str
    round: int
    scene: Scene


def pictures_are_legible(case: Case) -> Exercised:
    """A ruleset that has only `scene` chose its own scale, so its pictures need only be drawable."""
    match, exercised = case.start_varied(), Exercised()
    laid_out_for_phones = type(match.pictures) is not Pictures
    for shown in shown_in_self_play(match, Random(case.seed), brief=case.brief):
        where = f"The picture from {shown.kind}({shown.subject}) in round {shown.round}"
        if laid_out_for_phones:
            faults = faults_in(shown.scene, LONGEST_NAMES)
            require(not faults, f"{where} cannot be read on a phone. {' '.join(faults[:5])}")
        if not exercised[shown.kind]:
            svg = svg_of(shown.scene, LONGEST_NAMES)
            png = png_of(svg.source, [str(font) for font in svg.fonts], shown.scene.width)
            require(len(png) < _LARGEST_PICTURE, f"{where} is over 8 MiB.")
        exercised[shown.kind] += 1
    return exercised


def shown_in_self_play(match: Match[Any], rng: Random, *, brief: bool = False) -> Iterator[Shown]:
    """All the news, every card, and the rest at the first two moves of each kind and at a share of the others.

    Even seats are played by the ruleset's agent, which builds crowded positions. Odd seats try everything. In `brief`
    there is less of each.
    """
    players = [Computer(rng, smart=seat % 2 == 0, orders=False, basic=True) for seat in match.game.seats]
    sampler = Random(0)
    first, share, share_of_news = (1, 0.003, 0.15) if brief else (2, 0.02, 1)
    met: Counter[tuple[str, str]] = Counter()
    earlier = copy_of(match)
    moment = match.pictures.moment()
    for command in commands(match, players, rng):
        subject = match.kind(command.prompt) if command.prompt else "aside"
        met[subject, command.action] += 1
        if met[subject, command.action] <= first or sampler.random() < share:
            before = match.dump()
            yield from _while_answering(match, command, subject)
            if met[subject, command.action] != 2 and (not brief or sampler.random() < 0.3):
                yield from _on_looking(match, command.seat, sampler)
            require(match.dump() == before, f"Drawing the pictures of {subject} changed the state.")
        match.apply(command)
        for report in match.take_journal().reports:
            met["report", ""] += 1
            if met["report", ""] <= 2 or sampler.random() < 5 * share:
                yield from _shown(match, "report", "", match.pictures.report(report.seat, report.facts))
        if match.pictures.moment() != moment:
            moment = match.pictures.moment()
            if sampler.random() > share_of_news and not match.game.over:
                earlier = copy_of(match)
                continue
            news = match.pictures.news(earlier.game, None)
            yield from _shown(match, "news", "", news)
            if news:
                earlier = copy_of(match)
    yield from _on_looking(match, 0, sampler)
    yield from _cards(match)


def _while_answering(match: Match[Any], command: Command, subject: str) -> Iterator[Shown]:
    yield from _shown(match, "prompt", subject, match.pictures_for(command.seat, command.prompt))
    values = list(command.values.items())
    for filled in sorted({0, len(values) // 2, len(values)}):
        draft = Move(action=command.action, values=dict(values[:filled]))
        scenes = match.pictures_for(command.seat, command.prompt, draft)
        yield from _shown(match, "prompt", f"{subject} {command.action} {filled}", scenes)


def _on_looking(match: Match[Any], seat: int, sampler: Random) -> Iterator[Shown]:
    pictures = match.pictures
    viewer = sampler.choice((seat, seat, None))
    yield from _shown(match, "board", "", pictures.board(viewer))
    yield from _shown(match, "hand", "", pictures.hand(seat))
    regions = list(pictures.regions(viewer))
    for region in sampler.sample(regions, min(len(regions), _REGIONS_AT_A_TIME)):
        scene = pictures.region(viewer, region.value)
        require(scene.text, f"The picture of the region {region.value} has no text to stand in for it.")
        yield from _shown(match, "region", region.value, [scene])


def _cards(match: Match[Any]) -> Iterator[Shown]:
    pack = match.game.pack
    cards = match.ruleset.cards(pack)
    for first in range(0, len(cards), _CARDS_AT_A_TIME):
        some = cards[first : first + _CARDS_AT_A_TIME]
        yield from _shown(match, "cards", some[0].name, [match.pictures.cards(pack, some, "Cards")])


def _shown(match: Match[Any], kind: str, subject: str, scenes: Sequence[Scene]) -> Iterator[Shown]:
    return (Shown(kind, subject, match.game.round, scene) for scene in scenes)
