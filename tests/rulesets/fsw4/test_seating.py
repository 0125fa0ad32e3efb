"""Sides and factions, as they were asked for in the lobby."""

from random import Random

import pytest

from rulesets.fsw4.content.factions import IDEOLOGIES
from rulesets.fsw4.content.seating import ROLES, wish_of
from rulesets.kernel import Refusal
from tests.support.fsw4 import ALIENS, AQUARIANS, CAPITALISTS, GOTHS, IMPERIALS, SOVIETS, new_game


def seated(*roles, ideology="Mystical"):
    table = new_game(len(roles), roles=roles, options="map=small")
    table.do(table.waiting[0], f"back {ideology}")
    return [table.game.factions_of(seat) for seat in table.game.seats]


def test_whoever_has_not_chosen_joins_the_smaller_side():
    assert seated("", "alien", "alien") == [[IMPERIALS, CAPITALISTS, SOVIETS], [ALIENS], [GOTHS, AQUARIANS]]


def test_a_faction_goes_to_whoever_asked_for_it_if_it_is_on_their_side():
    roles = ("alien/aquarians", "imperial/goths", "", "alien/aliens", "imperial/imperials", "imperial/capitalists")
    assert seated(*roles) == [[AQUARIANS], [SOVIETS], [GOTHS], [ALIENS], [IMPERIALS], [CAPITALISTS]]


def test_someone_runs_the_aliens_though_nobody_asked_for_them():
    assert seated("alien/goths", "alien/aquarians", "")[:2] == [[ALIENS, GOTHS], [AQUARIANS]]


def test_the_aliens_see_which_ideologies_give_a_player_their_faction():
    table = new_game(3, roles=("", "alien/soviets", "alien/aliens"), options="map=small")
    pleasing = [line.split(":")[0] for line in table.asked(2).splitlines() if "Bobby" in line]
    assert pleasing == ["Collectivist", "Rationalist"]


@pytest.mark.parametrize("roles", [("alien", "alien/goths"), ("alien", "alien", "alien", "alien/goths", "")])
def test_a_game_does_not_start_with_an_empty_or_overfull_side(roles):
    with pytest.raises(Refusal, match="side"):
        new_game(len(roles), roles=roles)


def test_everyone_gets_their_side_and_a_faction_whatever_was_asked():
    rng, game = Random(0), new_game(options="map=small").game
    for _ in range(300):
        roles = rng.sample([*(option.value for option in ROLES.options), "", "", ""], rng.randint(2, 6))
        try:
            game.lobby_roles, game.seat_count = ROLES.vetted(roles), len(roles)
        except Refusal:
            continue
        game.ideology = rng.choice(list(IDEOLOGIES))
        for seat, role in enumerate(roles):
            (side,) = {game.side_of(faction) for faction in game.factions_of(seat)}
            assert wish_of(role).side in (None, side)
