"""The leak check is only worth having if it fails on a game that leaks."""

from dataclasses import replace

import bazaar
import pytest

from bot.conformance import leaks
from bot.conformance.case import Case
from bot.conformance.failure import Failure
from rulesets.kernel import (
    Action,
    Amounts,
    Choice,
    Group,
    Label,
    Number,
    Option,
    Pictures,
    Ref,
    Refusal,
    Scene,
    Section,
    Several,
    View,
    blocks,
    move,
    seat_options,
)
from rulesets.kernel.match import Match
from rulesets.kernel.testing import ScriptedGame

SECRETS = {
    "another's hand": lambda game: game.charms[0],
    "the top of the deck": lambda game: game.deck.cards[0],
    "the seed": lambda game: game.chance.seed,
}
COLOURS = [Option("red", "Red"), Option("blue", "Blue")]


def poke(*arguments, **settings):
    return Action("poke", "Poke", *arguments, **settings)


def picture(secret):
    return Scene(99, 99, "#000000", [Label((0, 0), secret, 10, "#ffffff", 99)], "A picture")


def dependent_form(secret):
    """The secret is in the second field, and only once the first is blue."""

    def form(values):
        yield Choice("colour", "Colour", COLOURS)
        yield Choice("shade", "Shade", [Option("dark", "Dark", secret if values["colour"] == "blue" else "")])

    return form


def refuse(secret):
    raise Refusal(secret)


# Each gives the part that must be named, and what leaks.
IN_AN_ACTION = {
    "label": ("the label", lambda secret: Action("poke", secret, unlisted=True)),
    "example": ("the example", lambda secret: poke(example=secret)),
    "prefill": ("the prefill", lambda secret: poke(prefill={"note": secret})),
    "alias": ("the aliases", lambda secret: poke(aliases=(secret,))),
    "summary": ("the summary", lambda secret: poke(summary=lambda _: secret)),
    "warning": ("the warning", lambda secret: poke(warn=lambda _: secret)),
    "refusal": ("a refusal", lambda secret: poke(check=lambda _: refuse(secret))),
    "field's label": ("a field", lambda secret: poke([Choice("colour", secret, COLOURS)])),
    "number's bound": ("a field", lambda secret: poke([Number("count", "Count", 0, len(secret))])),
    "option's label": ("a field", lambda secret: poke([Several("some", "Some", [Option("x", secret)])])),
    "option's limit": (
        "a field",
        lambda secret: poke([Amounts("some", "Some", [Option("x", "X", limit=len(secret))])]),
    ),
    "option's bar": (
        "a field",
        lambda secret: poke([Choice("one", "One", [*COLOURS, Option("x", "X", barred=secret)])]),
    ),
    "option's ref": (
        "a field",
        lambda secret: poke([Choice("one", "One", [Option("x", "X", ref=Ref("card", secret))])]),
    ),
    "second field's detail": ("a field", lambda secret: poke(dependent_form(secret))),
}
IN_AN_ASK = {
    "text": lambda secret: {"text": secret},
    "default": lambda secret: {"default": move("bid", amount=len(secret) % 2)},
    "closed": lambda secret: {"closed": {"steal": secret}},
    "orders": lambda secret: {"orders": [secret]},
    "blocks": lambda secret: {"blocks": [blocks.Cards("Row", [blocks.CardFace("Card", "Kind", secret)])]},
}
IN_THE_RULESET = {
    "view": lambda secret: View([], [Section("Oops", [secret])]),
    "status": lambda secret: secret,
    "bulletin": lambda secret: Section("Oops", [secret]),
    "scene": picture,
    "sheets": picture,
    "orders_in_force": lambda secret: {"oops": secret},
}

# Each is given the secret and the method's own arguments.
IN_THE_PICTURES = {
    "board": lambda secret, viewer: [picture(secret)] if viewer is not None else [],
    "hand": lambda secret, seat: [Scene(99, 99, "#000000", [Group([], ref=Ref("card", secret))], "A hand")],
    "news": lambda secret, earlier, viewer: [Scene(99, 99, "#000000", [], secret)],
    "moment": lambda secret: secret,
    "regions": lambda secret, viewer: [Option("0", secret)],
    "region": lambda secret, viewer, value: picture(secret if value == "0" else ""),
    "prompt": lambda secret, seat, question, draft: [picture(secret)] if draft is None else [],
    "draft": lambda secret, seat, question, draft: [picture(secret)] if draft else [],
}


class Seats(Pictures):
    def regions(self, viewer):
        return seat_options(self.game.seats)

    def region(self, viewer, value):
        return picture("")


@pytest.fixture
def auction():
    """Three seats, with the sealed bids still to come. Before a leak is planted, the check passes."""
    table = ScriptedGame.start(bazaar.RULESET, 3)
    table.time_out()
    leaks.require_stored_secrets_hidden(table.match, 0)
    return table


def change_the_ask(monkeypatch, changes):
    def ask(self, game, seat):
        honest = bazaar.SealedBid.ask(self, game, seat)
        return replace(honest, **changes(self, game, honest))

    monkeypatch.setattr(bazaar.Auction, "ask", ask)


def assert_caught(table, part):
    with pytest.raises(Failure, match=f"A secret shows in [^:]*{part}"):
        leaks.require_stored_secrets_hidden(table.match, 0)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_view_that_shows_a_secret_is_caught(monkeypatch, auction, secret):
    monkeypatch.setattr(bazaar.BazaarRules, "view", lambda _, game, __: View([Section("O", [SECRETS[secret](game)])]))
    assert_caught(auction, "view")


@pytest.mark.parametrize("member", IN_THE_RULESET)
def test_a_leak_in_any_member_of_the_ruleset_is_caught(monkeypatch, auction, member):
    monkeypatch.setattr(bazaar.BazaarRules, member, lambda _, game, *seat: IN_THE_RULESET[member](game.charms[0]))
    assert_caught(auction, member.partition("_")[0])


@pytest.mark.parametrize("part", IN_THE_PICTURES)
def test_a_leak_in_any_picture_is_caught(monkeypatch, auction, part):
    monkeypatch.setattr(bazaar.BazaarRules, "pictures", Seats)
    leaks.require_stored_secrets_hidden(auction.match, 0)
    method = "prompt" if part == "draft" else part
    monkeypatch.setattr(Seats, method, lambda self, *given: IN_THE_PICTURES[part](self.game.charms[0], *given))
    assert_caught(auction, part)


@pytest.mark.parametrize("part", IN_AN_ASK)
def test_a_leak_in_any_part_of_a_prompt_is_caught(monkeypatch, auction, part):
    change_the_ask(monkeypatch, lambda _, game, __: IN_AN_ASK[part](game.charms[0]))
    assert_caught(auction, part)


@pytest.mark.parametrize("leak", IN_AN_ACTION)
@pytest.mark.parametrize("aside", [False, True])
def test_a_leak_in_any_part_of_an_action_is_caught(monkeypatch, auction, leak, aside):
    part, action = IN_AN_ACTION[leak]
    if aside:
        monkeypatch.setattr(bazaar.BazaarRules, "side_actions", lambda _, game, seat: [action(game.charms[0])])
    else:
        change_the_ask(monkeypatch, lambda _, game, ask: {"actions": [*ask.actions, action(game.charms[0])]})
    assert_caught(auction, f"{part} of 'poke'")


def test_a_leak_in_a_hint_is_caught(monkeypatch, auction):
    monkeypatch.setattr(Match, "hint", lambda match, seat, prompt: match.game.charms[0])
    assert_caught(auction, "the hint")


def test_a_sealed_bid_in_the_detail_of_a_second_field_is_caught_in_a_random_game(monkeypatch):
    def with_a_poke(auction, game, ask):
        bids = " ".join(str(answer.values["amount"]) for answer in auction.answers.values())
        return {"actions": [*ask.actions, poke(dependent_form(bids), weight=0)]}

    change_the_ask(monkeypatch, with_a_poke)
    with pytest.raises(Failure, match=r"a field of 'poke' in prompt \d+ \(bazaar.auction\)"):
        leaks.secrets_do_not_show(Case(bazaar.RULESET, 3, 0))


def test_escrow_that_shows_in_a_public_purse_is_caught(monkeypatch, auction):
    def answer(self, game, action, command):
        game.coins[command.seat] = 9 - command.values["amount"]
        return bazaar.SealedBid.answer(self, game, action, command)

    monkeypatch.setattr(bazaar.Auction, "answer", answer)
    with pytest.raises(Failure, match="the sealed answer of seat 0"):
        leaks.require_sealed_answers_hidden(auction.match, auction.command(0, "bid 1"), auction.command(0, "bid 2"))
