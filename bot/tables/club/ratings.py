"""Each player's record at one game, with a rating by OpenSkill's Plackett-Luce model at its default settings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.store.rows import Result

_MODEL = PlackettLuce()


@dataclass
class Standing:
    user_id: int
    name: str = ""
    played: int = 0
    won: int = 0
    rated: int = 0
    factions: Counter[str] = field(default_factory=Counter)
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)

    @property
    def rating(self) -> float:
        """What their skill is very likely to exceed, so one lucky game does not top the board."""
        return self.skill.ordinal()


def standings(results: Iterable[Result]) -> list[Standing]:
    """The best first. `results` are of one game, in the order in which they ended."""
    found: dict[int, Standing] = {}
    for result in results:
        _tally(found, result)
        if result.mark is None:
            _rate(found, result)
    return sorted(found.values(), key=lambda row: (not row.rated, -row.rating, -row.won, -row.played, row.name))


def _tally(found: dict[int, Standing], result: Result) -> None:
    """Someone who held several seats has played once."""
    held = defaultdict(list)
    for player, place in zip(result.players, result.places, strict=True):
        if player.person:
            held[player.user_id].append(place)
            found.setdefault(player.user_id, Standing(player.user_id)).name = player.name
    for user_id, places in held.items():
        standing = found[user_id]
        standing.played += 1
        standing.won += any(place.won for place in places)
        standing.factions.update({place.faction for place in places} - {""})


def _rate(found: dict[int, Standing], result: Result) -> None:
    """A player who has since been erased counts as a newcomer."""
    teams: dict[int, list[Standing]] = defaultdict(list)
    ranks = {}
    for player, place in zip(result.players, result.places, strict=True):
        teams[place.team].append(found.get(player.user_id) or Standing(player.user_id))
        ranks[place.team] = float(place.rank)
    skills = [[member.skill for member in team] for team in teams.values()]
    for team, rated in zip(teams.values(), _MODEL.rate(skills, ranks=list(ranks.values())), strict=True):
        for member, skill in zip(team, rated, strict=True):
            member.skill = skill
            member.rated += 1
