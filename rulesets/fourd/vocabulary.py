"""How players of 4D Space talk."""

from collections.abc import Iterator

from rulesets.fourd.content.edicts import Template
from rulesets.fourd.state import FourD
from rulesets.kernel import Barter, Ref, Saying, Seat, Usage, Vocabulary, who

_TERMS = Barter(promise="promise", expect="expect")
_PROPOSING = "propose, proposal, edict, motion, move that, i move, suggest, new law, new rule, law, decree, put forward"
_ACTIONS = {
    "species": Usage("want, play, play as, be", filler="species, race"),
    "pick": Usage("draft", filler="card"),
    "bid": Usage(filler="first, first pick, defence, defense, attack, invasion"),
    "offer": Usage("buy, sell, give, swap, lend, borrow", barter=_TERMS),
    "counter": Usage("counter offer, counteroffer, how about, what about, make it, make that", barter=_TERMS),
    "accept": Usage(filler="offer, deal, trade, edict, edicts, only"),
    "decline": Usage(filler="offer, deal, trade"),
    "activate": Usage(
        "colonise, settle, develop, research, build, play, pay for, use, turn on, flip, unlock, start",
        filler="planet, online",
        repeats=True,
    ),
    "propose": Usage(_PROPOSING, filler="all, players, player"),
    "amend": Usage("amendment, change"),
    "war": Usage("go to war, at war, attack, fight", filler="wars"),
    "vote": Usage(filler="edict, motion, proposal"),
    "invade": Usage(
        "raid, hit, assault, conquer, strike, take, storm, go after, go for, capture, launch, coming for",
        filler="invasion, help, war, world, planet, fleet, send, sending",
    ),
    "help": Usage("aid, support, back, join, side with, defend, chip in, give, put, send, contribute", filler="side"),
    "anyone": Usage(
        "ask anyone, ask everyone, ask everybody, ask all, call for help, ask for help, need help, help me"
    ),
    "ask": Usage("call, call on, invite", filler="help"),
    "alone": Usage("solo, on my own, by myself, go it alone, no help, no allies, without help", filler="fight"),
    "peace": Usage("make peace, sue for peace, ceasefire, end the war, truce", filler="offer, propose"),
    "call": Usage("vote, put it to a vote, rest my case"),
}

_NOT = "no, not, never, nobody, no one, ban, banned, forbid, forbidden, prohibit, prohibited, outlaw, illegal, stop"
_WARS = "war, wars, fighting"
_TRADE = "trade, trades, trading, traded, deal, deals, dealing, sell, selling, sold"
_GAINS = "gain, gains, get, gets, receive, receives, earn, earns, collect, collects, paid, score, scores"
_OF_LAW = (
    f"{_PROPOSING}, can, may, must, shall, should, be, is, are, has, have, to, allowed, any, player, players, one, "
    "their, he, she, they, who, all, else, each, every, more"
)
_EDICTS = (
    (Template.PAY, ("give, gives, pay, pays, owe, owes, hand, hands",), ""),
    (Template.TRUCE, (_NOT, _WARS), "declare, declared, declaring, declarations, start, new"),
    (Template.TRUCE, ("peace, ceasefire",), ""),
    (Template.ARMISTICE, ("end, ends, over, cease, cancel, ended", _WARS), "current, ongoing, existing"),
    (Template.EMBARGO, (_NOT, _TRADE), "make, anything, at all, anyone"),
    (Template.BAN, (_NOT, _TRADE), ""),
    (Template.SHARE, ("access, share, shares, shared, use, pool", "resource, resources"), "other, others, everyone"),
    (
        Template.REWARD,
        (
            "vp, vps, point, points, victory points",
            "not, no, nobody, without",
            "attack, attacks, attacking, invade, invading",
        ),
        f"{_GAINS}, if, does, anyone, until",
    ),
    (Template.CAP, (_NOT, "more than, over, above"), "hold, own, keep, at any time, at once, ever"),
    (Template.CAP, ("limit, cap, capped, maximum, max, at most",), "hold, wealth"),
    (
        Template.DIVIDEND,
        (_GAINS, "each round, every round, each turn, every turn, per round, per turn, a round, not at war, at peace"),
        "if, start, beginning, peaceful",
    ),
    (Template.GRANT, (f"{_GAINS}, grant, stimulus",), "bank"),
    (Template.GRANT, ("give everyone, give everybody, give every player, give all players",), "bank"),
    (Template.FINE, ("pay, pays, give, gives", "bank"), ""),
    (Template.FINE, ("lose, loses, fined, fine, tax, taxed",), "bank"),
    (Template.HANDOVER, ("give, gives, hand, hands, hand over, surrender, cede, return, returns",), "over, back"),
    (
        Template.REPEAL,
        ("remove, cancel, abolish, scrap, revoke, clear, undo, get rid of", "edict, edicts, law, laws, rules"),
        "current, existing",
    ),
)
_SOUNDS_LIKE_LAW = "must, can not, may not, shall, no player, all players, every player, players may, everyone, nobody"
_IN_BATTLE = "defend, attack, fight, invade, storm, defend with, attack with"
_SAYINGS = (
    *(
        Saying(action, words, {"template": template.value}, filler=f"{_OF_LAW}, {filler}")
        for action in ("propose", "amend")
        for template, words, filler in _EDICTS
    ),
    Saying(
        "propose",
        f"{_PROPOSING}, {_SOUNDS_LIKE_LAW}",
        {"template": Template.CUSTOM.value},
        filler=f"{_PROPOSING}, i, an, that",
        rest="text",
    ),
    Saying("pass", "no deal, no deals, no trade", at="fourd.make_deal", sure=True),
    Saying("bid", _IN_BATTLE, at="fourd.battle", sure=True),
    Saying("vote", "for, in favour, in favor, pass it, let it pass", {"choice": "accept"}, at="fourd.ballot"),
    Saying("vote", "against, abstain, vote it down, vote down", {"choice": "deny"}, at="fourd.ballot"),
    Saying("deny", "against, reject all, against all, deny everything, no to all, no to both"),
)
_NAMES: dict[str | Ref, str] = {
    "Everyone": "everybody, every player, each player, players, anyone, everyone else",
    "The rest of the game": "rest of the game, end of the game, the end of the game, permanently, from now on",
    "Technologies": "tech, techs",
    "Espionage": "spies, spy cards",
    "Money": "cash, bucks, credits, coins",
    "All edicts": "every, everything",
}


def vocabulary(game: FourD, seat: Seat) -> Vocabulary:
    species = {other: empire.species for other, empire in enumerate(game.empires) if empire.species}
    return Vocabulary(actions=_ACTIONS, sayings=(*_SAYINGS, *_homeworlds(game, seat)), names=_NAMES, players=species)


def _homeworlds(game: FourD, seat: Seat) -> Iterator[Saying]:
    homes = {row.name: row.planets[0] for row in game.pack.species if row.planets}
    for other, empire in enumerate(game.empires):
        if other != seat and empire.species in homes:
            values = {"player": str(other), "planet": homes[empire.species]}
            yield Saying("invade", (who(other), "homeworld, home world, home planet, home, capital"), values)
