"""The six factions and the four ideologies."""

from enum import StrEnum


class Faction(StrEnum):
    ALIENS = "aliens"
    IMPERIALS = "imperials"
    GOTHS = "goths"
    CAPITALISTS = "capitalists"
    SOVIETS = "soviets"
    AQUARIANS = "aquarians"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def letter(self) -> str:
        return "X" if self is Faction.ALIENS else self[0].upper()


PRODUCTION_LEVELS = {
    Faction.IMPERIALS: 24,
    Faction.GOTHS: 21,
    Faction.CAPITALISTS: 22,
    Faction.SOVIETS: 22,
    Faction.AQUARIANS: 22,
}
HUMANS = tuple(PRODUCTION_LEVELS)

OTHER_NAMES = {Faction.GOTHS: "chaoists", Faction.CAPITALISTS: "darwinians"}
"""The rules call two factions by two names each."""

IDEOLOGIES = {
    "Individualist": (Faction.GOTHS, Faction.CAPITALISTS),
    "Collectivist": (Faction.AQUARIANS, Faction.SOVIETS),
    "Mystical": (Faction.GOTHS, Faction.AQUARIANS),
    "Rationalist": (Faction.CAPITALISTS, Faction.SOVIETS),
}
