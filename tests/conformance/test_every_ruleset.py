"""What every installed ruleset must do, at its fewest and its most players."""

import contextlib
from dataclasses import replace
from random import Random

import pytest

from bot.drawing.painter import paint
from bot.store.rows import Status
from bot.tables.core import catalog
from bot.ui import reference
from bot.ui.custom_id import CustomId, Draft, Op
from bot.ui.forms import Form
from bot.ui.lobby import lobby_card, option_menu
from rulesets.kernel import Command, Move, Pace, Refusal
from rulesets.kernel.agents.random_agent import RandomAgent
from rulesets.kernel.agents.selfplay import random_commands
from rulesets.kernel.display.markup import plain
from rulesets.kernel.engine.journal import ASIDE
from rulesets.kernel.parsing.line import read_order
from rulesets.kernel.testing import NAMES
from tests.support import leaks
from tests.support.games import start
from tests.support.screens import assert_fits, private_screens, public_screens, table_for

TABLES = [(key, count) for key, rules in catalog.installed().items() for count in (rules.players[0], rules.players[-1])]
pytestmark = pytest.mark.parametrize(("key", "players"), TABLES)

NOISE = ["", "all", "0", "2", "-1", "$", "->", ",", "for", "to", "and", '"', "2g1", "é", "#"]
NONSENSE = [-1, 10**9, 1.5, True, "lots", "⟦99⟧" * 99, ["nothing"], {"nothing": 1}, [[]], None]


def random_game(key, players, seed):
    """Seed 0 has the default options; other seeds draw theirs. Seed 1 is live."""
    rng, options = Random(seed), catalog.find(key).options
    drawn = [f"{name}={options.settings(name).sample(rng)}" for name in options.model_fields] if seed else []
    return start(key, players, seed=seed, options=" ".join(drawn), pace=Pace.LIVE if seed == 1 else Pace.POST)


def moves(match, seed=0):
    """Yield before each move of a random game, in which side actions are taken too."""
    rng = Random(seed)
    for command in random_commands(match, rng):
        yield command
        match.apply(command)
        seat = rng.choice(match.game.seats)
        if rng.random() < 0.05 and not match.game.over and seat not in match.game.conceded:
            action = rng.choice(match.ask(seat, ASIDE).actions)
            try:
                match.apply(Command(seat=seat, prompt=ASIDE, action=action.key, values=RandomAgent(rng).fill(action)))
            except Refusal:
                continue


def some_moves(match, share=0.04, seed=0):
    """The first few moves of each kind, and a sample of the rest."""
    rng, seen = Random(seed), []
    for command in moves(match, seed):
        seen.append(command.action)
        if seen.count(command.action) <= 2 or rng.random() < share:
            yield command


@pytest.mark.parametrize("seed", range(4))
def test_random_games_end_and_every_prompt_has_a_legal_default(key, players, seed):
    match = random_game(key, players, seed)
    for _ in moves(match, seed):
        for prompt in match.prompts():
            assert match.awaited(prompt.id)
            assert list(prompt.waiting) == ([] if prompt.anonymous else match.awaited(prompt.id))
            for seat in match.awaited(prompt.id):
                ask = match.ask(seat, prompt.id)
                action = ask.action(ask.default.action)
                values = action.clean(ask.default.values)
                assert not (action.warn and action.warn(values))
    assert match.game.over
    assert match.prompts() == []
    assert set(match.game.winners) <= set(match.game.seats)


def test_a_game_of_defaults_alone_ends(key, players):
    match = random_game(key, players, 0)
    for _ in range(5000):
        match.expire([prompt.id for prompt in match.prompts()])
    assert match.game.over


def test_the_state_survives_a_json_round_trip_at_every_step(key, players):
    match = random_game(key, players, 0)
    for _ in moves(match):
        match.take_journal()
        assert leaks.copy_of(match).game == match.game


def test_the_same_seed_gives_the_same_game_even_if_reloaded_before_every_move(key, players):
    match, twin = random_game(key, players, 2), random_game(key, players, 2)
    assert twin.take_journal() == match.take_journal()
    for command in random_commands(match, Random(2)):
        twin = leaks.copy_of(twin)
        assert twin.apply(command) == match.apply(command)
        assert twin.take_journal() == match.take_journal()
    assert twin.dump() == match.dump()
    assert random_game(key, players, 3).game.chance.seed != match.game.chance.seed


def test_a_refused_command_changes_nothing(key, players):
    match, refusals = random_game(key, players, 1), 0
    for command in some_moves(match):
        wrong = [{"prompt": 10**6}, {"prompt": command.prompt - 1}, {"action": "dance"}, {"confirmed": False}]
        wrong += [{"seat": (command.seat + 1) % players}, {"values": {}}]
        wrong += [{"values": {**command.values, field: junk}} for field in command.values for junk in NONSENSE]
        twin = leaks.copy_of(match)
        for change in wrong:
            try:
                twin.apply(command.model_copy(update=change))
            except Refusal:
                refusals += 1
                assert twin.dump() == match.dump()
                assert twin.take_journal() == type(twin.game.journal)()
            else:
                twin = leaks.copy_of(match)
    assert refusals > 20


def garbled(rng, match, command):
    """A line made of an action's own words, in roughly the right order, with some noise."""
    action = match.ask(command.seat, command.prompt).action(command.action)
    words = [action.key]
    for field in action.progress(command.values)[0]:
        if command.values[field.key] != field.blank():
            words += [field.word, *plain(field.show(command.values[field.key]), NAMES).split()]
    for _ in range(rng.randint(0, 2)):
        place = rng.randrange(len(words) + 1)
        words[place : place + rng.randint(0, 1)] = [rng.choice([*words, *NOISE])]
    return " ".join(words)


def test_any_typed_line_is_obeyed_or_refused(key, players):
    match, rng, obeyed = random_game(key, players, 1), Random(1), 0
    for command in some_moves(match):
        for _ in range(3):
            twin = leaks.copy_of(match)
            try:
                line = garbled(rng, match, command)
                twin.apply(read_order(line, command.seat, twin.asks(command.seat), NAMES)[0])
                obeyed += 1
            except Refusal:
                assert twin.dump() == match.dump()
    assert obeyed > 3


def test_random_overrides_cause_no_crash_and_no_dead_end(key, players):
    match, agent = random_game(key, players, 2), RandomAgent(Random(2))
    for command in random_commands(match, agent.rng):
        match.apply(command)
        if agent.rng.random() < 0.1 and (actions := match.overrides().actions):
            action = agent.rng.choice(actions)
            with contextlib.suppress(Refusal):
                match.override(Move(action=action.key, values=agent.fill(action)))
    assert match.game.over


def test_changing_a_secret_changes_nothing_that_others_are_shown(key, players):
    match, agent, checks = random_game(key, players, 0), RandomAgent(Random(7)), 0
    for command in some_moves(match, 0.01):
        holder = agent.rng.choice(match.game.seats)
        leaks.assert_stored_secrets_do_not_show(match, holder)
        if next(prompt for prompt in match.prompts() if prompt.id == command.prompt).secret:
            other = agent.answer(command.seat, command.prompt, match.ask(command.seat, command.prompt))
            leaks.assert_sealed_answers_do_not_show(match, command, other)
        checks += 1
    assert checks > 5


def test_everything_rendered_fits_discords_limits(key, players):
    match = random_game(key, players, 0)
    for command in some_moves(match, 0.1):
        table, events = table_for(match), match.take_journal().events
        assert match.ruleset.status(match.game, command.seat) == match.ruleset.view(match.game, command.seat).status
        for screen in (*public_screens(table, events), *private_screens(table, command.seat, events)):
            assert_fits(screen)
        custom_id = CustomId(Op.FORM, table.id, command.seat, command.prompt, command.action, once="x" * 7)
        for filled in range(len(command.values) + 1):
            form = Form(table, custom_id, Draft(values=dict(list(command.values.items())[:filled])))
            assert_fits(form.screen("A note.", focus=[*command.values, ""][filled]))
        assert_fits(form.warning("A note.", "A warning."))
    for screen in public_screens(table_for(match), match.take_journal().events):
        assert_fits(screen)
    for scene in filter(None, (match.ruleset.scene(match.game), match.ruleset.sheets(match.game))):
        assert len(paint(scene, table.names)) < 8 * 2**20


def test_the_lobby_and_the_reference_fit_discords_limits(key, players):
    table = replace(table_for(random_game(key, players, 0)), status=Status.LOBBY)
    rules, pack = table.rules, table.content
    assert len(rules.primer) == 5
    screens = [lobby_card(table), reference.help_screen(table)]
    screens += [option_menu(table, name) for name in rules.options.model_fields]
    screens += [reference.rules_screen(rules, pack, table.id, query) for query in ("", "a", "e" * 6000)]
    for screen in screens:
        assert_fits(screen)


@pytest.mark.parametrize("stop_after", [0, 1, 5, 40])
def test_the_gm_can_end_a_game_and_players_can_concede_at_any_point(key, players, stop_after):
    match = random_game(key, players, 0)
    for _, _ in zip(range(stop_after + 1), moves(match), strict=False):
        ended = leaks.copy_of(match)
    ended.end()
    assert ended.game.over
    assert_fits(public_screens(table_for(ended), ended.take_journal().events)[-1])
    rng = Random(stop_after)
    for seat in rng.sample(match.game.seats, players):
        if not match.game.over:
            match.apply(Command(seat=seat, prompt=ASIDE, action="concede", confirmed=True))
        for _, command in zip(range(30), random_commands(match, rng), strict=False):
            match.apply(command)
    assert match.game.over
