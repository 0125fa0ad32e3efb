"""The fixed terms of the game."""

from enum import StrEnum


class Strategy(StrEnum):
    INITIATIVE = "Initiative"
    DIPLOMACY = "Diplomacy"
    POLITICAL = "Political"
    LOGISTICS = "Logistics"
    TRADE = "Trade"
    WARFARE = "Warfare"
    TECHNOLOGY = "Technology"
    IMPERIAL = "Imperial"


NUMBER = {card: number for number, card in enumerate(Strategy, 1)}


class Pool(StrEnum):
    STRATEGY = "strategy"
    COMMAND = "command"
    FLEET = "fleet"


POOL_NAMES = {Pool.STRATEGY: "Strategy Allocation", Pool.COMMAND: "Command Pool", Pool.FLEET: "Fleet Supply"}


class Rank(StrEnum):
    ADMIRAL = "admiral"
    AGENT = "agent"
    DIPLOMAT = "diplomat"
    GENERAL = "general"
    SCIENTIST = "scientist"


class Colour(StrEnum):
    RED = "red"
    GREEN = "green"
    BLUE = "blue"
    YELLOW = "yellow"


class Timing(StrEnum):
    """When a card or a power may be used."""

    ACTION = "action"
    ANY_TIME = "any_time"
    STRATEGY = "strategy"
    FIRST_PICK = "first_pick"
    PICK = "pick"
    LAST_PICK = "last_pick"
    STATUS = "status"
    PRIMARY = "primary"
    INCOME = "income"
    RESEARCH = "research"
    COUNCIL = "council"
    AGENDA = "agenda"
    VOTE = "vote"
    VOTES = "votes"
    ACTIVATION = "activation"
    ARRIVAL = "arrival"
    BATTLE = "battle"
    BATTLE_ROUND = "battle_round"
    COMBAT_ROUND = "combat_round"
    DICE = "dice"
    SHOTS = "shots"
    DAMAGE = "damage"
    HITS = "hits"
    LANDING = "landing"
    BOMBARDMENT = "bombardment"
    INVASION = "invasion"
    CARD = "card"
    COPY = "copy"


WHEN = {
    Timing.ACTION: "as an action",
    Timing.ANY_TIME: "at any time",
    Timing.STRATEGY: "in the Strategy Phase",
    Timing.FIRST_PICK: "before the first strategy card is picked",
    Timing.PICK: "after another player picks a strategy card",
    Timing.LAST_PICK: "after the last strategy card is picked",
    Timing.STATUS: "as you redeploy in the Status Phase",
    Timing.PRIMARY: "after a strategy card's primary",
    Timing.INCOME: "after the Trade secondary",
    Timing.RESEARCH: "as you buy a technology",
    Timing.COUNCIL: "before the Political primary draws its agendas",
    Timing.AGENDA: "as an agenda is put up",
    Timing.VOTE: "just before you vote",
    Timing.VOTES: "after another player votes",
    Timing.ACTIVATION: "after you activate a system",
    Timing.ARRIVAL: "after an enemy's ships move in",
    Timing.BATTLE: "before a space battle",
    Timing.BATTLE_ROUND: "before a round of a space battle",
    Timing.COMBAT_ROUND: "before any round of combat",
    Timing.DICE: "after a side rolls in a battle or invasion",
    Timing.SHOTS: "after your PDS or space dock fires",
    Timing.DAMAGE: "after an enemy ship is damaged in your battle",
    Timing.HITS: "between two hits on your fleet",
    Timing.LANDING: "before you land",
    Timing.BOMBARDMENT: "before your planet is bombarded",
    Timing.INVASION: "before your invasion combat",
    Timing.CARD: "as another player's action card is played",
    Timing.COPY: "whenever the copied card could be",
}

MECATOL = "Mecatol Rex"
COUNTERS = 16
TRADE_GOODS = 40
HAND_LIMIT = 7
