"""What the GM can change in 4D Space."""

from rulesets.fourd import law
from rulesets.fourd.drafting import edict_options
from rulesets.fourd.scoring import points
from rulesets.fourd.state import Award, FourD
from rulesets.kernel import Action, Choice, Count, Refusal, Seat, Values, seat_options, who


def counts(game: FourD, seat: Seat) -> list[Count]:
    empire = game.empires[seat]
    vp, military = points(game, seat), game.military(seat)

    def set_money(money: int) -> None:
        game.gain(seat, money - empire.money)

    def set_vp(new: int) -> None:
        empire.awards.append(Award(source="gm", vp=new - vp))

    def set_military(new: int) -> None:
        empire.military_adjustment += new - military

    return [
        Count("money", empire.money, set_money, high=max(9999, empire.money), aliases=("cash", "$")),
        Count("VP", vp, set_vp, low=-9999, aliases=("points",)),
        Count("Military", military, set_military, low=-99, high=99),
    ]


def overrides(game: FourD) -> list[Action]:
    def has_penalty(values: Values) -> None:
        if not law.penalties(game, int(values["player"])):
            raise Refusal(f"{who(int(values['player']))} is not Penalized.")

    def pardon(values: Values) -> None:
        law.lift_penalties(game, int(values["player"]))
        game.announce(f"{who(int(values['player']))} is pardoned, and may propose and vote.")

    def has_edicts(_: Values) -> None:
        if not game.edicts:
            raise Refusal("No edict is in force.")

    def repeal(values: Values) -> None:
        law.repeal(game, None if values["edict"] == "all" else int(values["edict"]))

    player = [Choice("player", "Player", seat_options(game.seats))]
    edicts = [Choice("edict", "Edict", edict_options(game))]
    return [
        Action("penalize", "Penalize", player, do=lambda values: law.penalize(game, int(values["player"]))),
        Action("pardon", "Pardon", player, do=pardon, check=has_penalty),
        Action("repeal", "Repeal", edicts, do=repeal, check=has_edicts),
    ]
