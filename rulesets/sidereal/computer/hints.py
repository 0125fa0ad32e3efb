"""Advice for a first game, by the tag of the question."""

HINTS = {
    "sidereal.choose_factions": (
        "The Adhocracy is the easiest to start with, and then the Plutocracy, the Directorate and Deep Unity."
    ),
    "sidereal.pick_colony": "A colony that needs no input pays every round, whatever you manage to trade.",
    "sidereal.trade": (
        "Inventing scores most, and earlier is better. Offer the cubes that you cannot use for those that your "
        "research team lacks: 3 small, 2 large and 1 ultratech are worth the same. New teams come from the "
        "auction, so keep some ships."
    ),
    "sidereal.shed": "Keep the colonies that make the most. A ringed one takes two support.",
    "sidereal.run_converters": "Run all you can, unless you are saving a colour for a debt or an invention.",
    "sidereal.play_economy": "The bot only waits here, while you run your real cards.",
    "sidereal.sealed_auction": "Bid at least the minimum of the card that you want. An unused bid costs nothing.",
    "sidereal.steal": "A theft pays when it takes more than it costs. Envoys on a victim make it cheaper.",
    "sidereal.take_lot": "Take a team that you can pay for soon, or a colony that you have support for.",
}
