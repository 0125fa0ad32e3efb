"""Advice for a first game, by the tag of the question."""

HINTS = {
    "fsw4.back_ideology": "On our maps, the Aliens have done best in self-play with Mystical or Rationalist.",
    "fsw4.deploy": "The fleets are set out sensibly already, so Ready is a fine answer.",
    "fsw4.give_orders": (
        "Systems win, and only troops take them. Build first if you have income. When a system is in reach, Take a "
        "system finds the troops and the ships. Nothing is sent until you fight or end the turn."
    ),
    "fsw4.plan_turn": "What you draft now is private, and becomes your draft when your turn comes.",
    "fsw4.choose_dice": "Rolling all you can is nearly always best. The bot can also finish the battle for you.",
    "fsw4.take_losses": "Lose the cheapest, so that your big dice keep rolling.",
}
