"""What a commander is told of a battle once it is over."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel

from rulesets.fsw4.content.factions import Faction
from rulesets.fsw4.pieces import Attack, Loss, Piece, roster
from rulesets.fsw4.rules.doctrine import Doctrine
from rulesets.fsw4.rules.engagement import Engagement
from rulesets.fsw4.state import Fsw4
from rulesets.kernel import Seat, listed, strong, who

_DEEDS = {"battle": "attacked", "landing": "invaded", "bombardment": "bombarded"}


class BattleReport(BaseModel):
    """The forces are as they began. `ending` is what the table was told of any retreat, and of the result."""

    faction: Faction
    attack: Attack
    attackers: list[Piece]
    defenders: list[Piece]
    losses: list[Loss] = []
    ending: list[str] = []
    held: bool = False
    refuge: str = ""
    """Where the defenders retreated to."""

    @classmethod
    def at_start(cls, fight: Engagement) -> Self:
        return cls(
            faction=fight.position.faction,
            attack=fight.attack,
            attackers=[combatant.piece for combatant in fight.attacker.force],
            defenders=[combatant.piece for combatant in fight.defender.force],
        )

    def force(self, attacking: bool) -> list[Piece]:
        return self.attackers if attacking else self.defenders

    def factions(self, attacking: bool) -> list[Faction]:
        return list(dict.fromkeys(piece.faction for piece in self.force(attacking)))

    def lost(self, faction: Faction) -> list[str]:
        return [loss.unit for loss in self.losses if loss.faction is faction]

    def send(self, game: Fsw4, in_person: Sequence[Seat]) -> None:
        """To everyone who was attacked, and to an attacker who has had to wait for one of them."""
        seats = list(dict.fromkeys(map(game.commander, self.factions(attacking=False))))
        if any(seat in in_person for seat in seats):
            seats.append(game.commander(self.faction))
        for seat in seats:
            game.report(seat, self._wording(game, seat, asked=seat in in_person), self.model_dump(mode="json"))

    def _wording(self, game: Fsw4, seat: Seat, *, asked: bool) -> str:
        lines = [strong(self._headline(game, seat)), " ".join(self.ending)]
        for attacking in (False, True):
            for faction in self.factions(attacking):
                had = roster(piece.unit for piece in self.force(attacking) if piece.faction is faction)
                lines.append(f"• The {faction.label} had {had}, and lost {roster(self.lost(faction))}.")
        if not asked and seat != game.commander(self.faction):
            lines.append(self._why_not_asked(game, seat))
        return "\n".join(lines)

    def _why_not_asked(self, game: Fsw4, seat: Seat) -> str:
        largest = Counter(piece.faction for piece in self.defenders).most_common(1)[0][0]
        if game.commander(largest) != seat:
            return f"The {largest.label} had the largest force, so they decided for all."
        return Doctrine.of(game, seat, largest).why_not_asked()

    def _headline(self, game: Fsw4, seat: Seat) -> str:
        attack = self.attack
        if seat == game.commander(self.faction):
            return f"{who(seat)}, your {attack.kind} at {attack.target} is over."
        own = listed(faction.label for faction in self.factions(attacking=False) if game.commander(faction) == seat)
        return f"{who(seat)}, the {self.faction.label} {_DEEDS[attack.kind]} your {own} at {attack.target}."
