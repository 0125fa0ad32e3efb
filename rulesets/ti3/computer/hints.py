"""Advice for a practice game, by the tag of the question."""

HINTS = {
    "ti3.choose_secrets": "Technocrat and Focused need only planets. Those with Mecatol Rex need a war for it.",
    "ti3.place_tile": "Put planets near your home, and empty or red tiles near someone else's.",
    "ti3.pick": "Imperial is a point a round. Initiative lets you pick first next round, and so take Imperial.",
    "ti3.take_turn": "Early on, activate a system with planets next to your home. Build at home last: it pins ships.",
    "ti3.manoeuvre": "Only ground forces take planets, and they need a carrier. Take one for each planet, at least.",
    "ti3.land": "One ground force takes a neutral planet. Against defenders, bring half as many again.",
    "ti3.produce": "A second carrier and more ground forces come first. Planets give no change, so build all at once.",
    "ti3.follow": "A secondary costs a Strategy counter, and you have few. Keep one for Trade or Technology.",
    "ti3.allot": "Each Command counter is one more action. Fleet Supply is how many ships can share a system.",
    "ti3.research": "Objectives reward five technologies, three of one colour, or one of each. XRD speeds up carriers.",
    "ti3.negotiate": "An agreement pays each round that Trade is played, until one of you attacks the other.",
    "ti3.commit": "These tokens must last for all three agendas. Spend nothing on one that you do not care about.",
    "ti3.pause": "You are asked whatever you hold, so that nobody can read your hand. Passing is usual.",
    "ti3.casualties": "Damage is free, since it is repaired each round. After that, lose fighters.",
    "ti3.claims": "One public objective a round, so take the one that you may not be able to claim later.",
    "ti3.redeploy": "Look at the objectives first. Two Strategy counters and three or four of Fleet will do early on.",
}
