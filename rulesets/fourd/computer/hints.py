"""Advice for a first game, by the tag of the question."""

_DEAL = "You need not deal. A card that you cannot afford to activate may be worth more to someone else."
_FLOOR = (
    "An edict needs a majority, so offer one that helps most voters or hurts the leader. "
    "If you mean to invade someone this round, declare war on them now instead."
)
_VOTE = "Accept what helps you more than it helps the leader. Silence is Deny."
_INVADE = (
    "A planet is worth 2 points, which is $6, and its income too. Look for low Defense and an owner with little money. "
    "Invading without a declared war costs you your voice in the council."
)

HINTS = {
    "fourd.choose_species": "Any species can win. More planets means more points, and more to defend.",
    "fourd.press_claim": "Holding out costs nothing: if nobody yields, it goes by lot.",
    "fourd.species_deal": "Whoever keeps the species pays from its starting money.",
    "fourd.pick_species": "Your choices were taken. Any of these can win.",
    "fourd.bid_for_first": (
        "Every $3 is a point, and everyone gets a card, so bid only if one card is much the best. "
        "Matching bids cancel, so even $0 can win. Rank the row now, and you will not be asked to pick."
    ),
    "fourd.nominate": "Going first costs your bid. Drawing lots is quickest.",
    "fourd.pick": "A planet scores 2 even if you never activate it. Income and Military are worth most early on.",
    "fourd.happen": "Aim harm at the leader, whom Board shows, and keep gifts for your dearest card.",
    "fourd.make_deal": _DEAL,
    "fourd.submit_deals": _DEAL,
    "fourd.trade": "Count a planet as $6 plus its income to come. Promises are never enforced.",
    "fourd.activate": "Activate what will repay its price before the last round, and keep a few dollars for defense.",
    "fourd.take_the_floor": _FLOOR,
    "fourd.submit_edicts": _FLOOR,
    "fourd.argue": "Say in the channel why the others should want this, then call the vote.",
    "fourd.ballot": _VOTE,
    "fourd.joint_ballot": _VOTE,
    "fourd.verdict": "The bot cannot judge a Custom edict, so the table does. Vote on what you saw happen.",
    "fourd.react_to_war": "Joining is free and makes your own invasion lawful, but theirs too.",
    "fourd.answer_peace": "Peace lifts the penalty for an Illegal War, so ask yourself who needs it more.",
    "fourd.invade": _INVADE,
    "fourd.submit_invasions": _INVADE,
    "fourd.call_for_help": "Asking costs nothing, and a helper can join only a side that asked.",
    "fourd.offer_help": "A bid of $0 still adds half your Military. Help whichever side is further from winning.",
    "fourd.battle": "Both bids are spent, win or lose, and a tie holds. Bid enough to win, or nothing.",
}
