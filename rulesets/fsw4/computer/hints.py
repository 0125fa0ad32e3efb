"""Advice for a first game, by the tag of the question."""

HINTS = {
    "fsw4.back_ideology": "Any of the four can win on our maps, so take the allies that you like.",
    "fsw4.deploy": "The fleets are set out sensibly already, so Ready is a fine answer.",
    "fsw4.give_orders": (
        "Systems win, and only troops take them. Each unit needs a ship to carry it. Nothing is sent until you fight "
        "or end the turn, and there is no income to spend until round 2."
    ),
    "fsw4.plan_turn": "What you draft now is private, and becomes your draft when your turn comes.",
    "fsw4.choose_dice": "Rolling all you can is nearly always best. The bot can also finish the battle for you.",
    "fsw4.take_losses": "Lose the cheapest, so that your big dice keep rolling.",
}
