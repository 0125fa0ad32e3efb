"""The last step of a round, in which the Zeth Anocracy robs those who have not traded with it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Field,
    Flow,
    Move,
    Option,
    Seat,
    SeatChoice,
    Several,
    Shortcut,
    Turn,
    Values,
    counted,
    read,
    strong,
    who,
)
from rulesets.sidereal.content import art, goods
from rulesets.sidereal.content.formulas import Converter
from rulesets.sidereal.rules.factions import yengii, zeth
from rulesets.sidereal.rules.production import all_inputs
from rulesets.sidereal.state import Holding, Sidereal

AUTO_STEAL = "autosteal"


@dataclass(frozen=True)
class Theft:
    """One way to rob one victim with one card."""

    holding: Holding
    way: Converter
    victim: Seat
    paid: Counter[str]
    loot: Counter[str]
    """Unless the thief names other colours: those that its own converters lack."""

    @property
    def profit(self) -> float:
        return goods.worth(self.loot) - goods.worth(self.paid)


class Steal(Turn[Sidereal], tag="sidereal.steal"):
    robbed: list[Seat] = []

    def run(self, game: Sidereal) -> Flow:
        return WAIT if self.thefts(game) else None

    def title(self, game: Sidereal) -> str:
        return "steal or pass"

    def topic(self, game: Sidereal, seat: Seat) -> str:
        return AUTO_STEAL

    def follow(self, game: Sidereal, seat: Seat, standing: Move) -> Move:
        paying = (theft for theft in self.best_thefts(game) if theft.profit >= 0)
        return next(map(move_for, paying), Move(action="pass"))

    def thefts(self, game: Sidereal) -> list[Theft]:
        """All that are open now, the most profitable first."""
        victims = [seat for seat in game.others(self.seat) if not self._why_safe(game, seat)]
        lacking = list(goods.missing(game.players[self.seat].goods, all_inputs(game, self.seat)))
        found = []
        for holding in zeth.theft_cards(game, self.seat):
            for way in game.face(holding).converters:
                paid = yengii.payment(game, self.seat, way.inputs)
                for victim in victims if paid is not None and way.slot not in holding.ran else ():
                    loot = zeth.loot(zeth.within_reach(game, victim, way.outputs), way.outputs, lacking)
                    if loot and zeth.envoys(game, victim) >= way.envoys:
                        found.append(Theft(holding, way, victim, paid or Counter(), loot))
        return sorted(found, key=lambda theft: -theft.profit)

    def best_thefts(self, game: Sidereal) -> list[Theft]:
        """Each card on each victim, in its cheapest way."""
        best: dict[tuple[int, Seat], Theft] = {}
        for theft in self.thefts(game):
            best.setdefault((theft.holding.id, theft.victim), theft)
        return list(best.values())

    def _why_safe(self, game: Sidereal, seat: Seat) -> str:
        if seat in self.robbed:
            return f"{who(seat)} has been robbed once this round."
        return f"{who(seat)} has traded with you this round, and is safe." if zeth.is_safe(game, seat) else ""

    def public_shortcuts(self, game: Sidereal) -> Sequence[Shortcut]:
        thefts = [
            Shortcut(
                f"Take {goods.in_words(theft.loot)} from {who(theft.victim)}",
                move_for(theft),
                menu="Steal…",
                detail=f"{theft.holding.card}, paying {goods.in_words(theft.paid)}",
                icon=art.GOODS[next(iter(theft.loot))],
            )
            for theft in self.best_thefts(game)
        ]
        return [Shortcut("Pass", Move(action="pass")), *thefts]

    def shortcuts(self, game: Sidereal, seat: Seat) -> Sequence[Shortcut]:
        return self.public_shortcuts(game)[1:]

    def ask(self, game: Sidereal, seat: Seat) -> Ask:
        thefts = self.thefts(game)

        def matching(values: Values) -> list[Theft]:
            card, victim = read.choice(values, "card"), read.seat(values, "victim")
            return [theft for theft in thefts if (str(theft.holding.id), theft.victim) == (card, victim)]

        def form(values: Values) -> Iterator[Field]:
            yield SeatChoice("victim", "From", self._victim_options(game, thefts), word="from")
            yield Choice("card", "With", self._card_options(game, thefts, read.seat(values, "victim")), word="with")
            ways = matching(values)
            if len(ways) > 1:
                options = [Option(str(place), goods.in_words(theft.paid)) for place, theft in enumerate(ways)]
                yield Choice("way", "Pay", options, word="paying", optional=True)
            reach = zeth.within_reach(game, ways[0].victim, ways[0].way.outputs)
            colours = [option for option in goods.options(reach) if option.limit and option.value != "U"]
            if len(colours) > 1:
                yield Several("colours", "Take first", colours, word="taking", optional=True)

        def chosen(values: Values) -> Theft:
            theft = matching(values)[int(read.optional_choice(values, "way") or 0)]
            colours = read.optional_several(values, "colours")
            if not colours:
                return theft
            reach = zeth.within_reach(game, theft.victim, theft.way.outputs)
            return replace(theft, loot=zeth.loot(reach, theft.way.outputs, colours))

        def summary(values: Values) -> str:
            theft = chosen(values)
            return (
                f"Steal from {who(theft.victim)} with {theft.holding.card}, paying {goods.in_words(theft.paid)}, "
                f"taking {goods.in_words(theft.loot)}"
            )

        example = f"steal from {who(thefts[0].victim)} with {thefts[0].holding.card}" if thefts else ""
        steal = Action(
            "steal",
            "Choose a theft",
            form,
            do=lambda values: self._steal(game, chosen(values)),
            summary=summary,
            aliases=("rob",),
            example=example,
            weight=4,
        )
        text = "Each of your theft cards can rob one player who has not traded with you, and each can be robbed once."
        cards = [holding for holding in zeth.theft_cards(game, seat) if not holding.ran]
        lines = [f"• {holding.card}: {goods.illustrated(game.face(holding).text)}" for holding in cards]
        actions = [steal] if thefts else []
        return Ask(
            "\n".join((text, *lines)),
            [*actions, Action("pass", "Pass", aliases=("done",))],
            Move(action="pass"),
            orders=(AUTO_STEAL,),
        )

    def _victim_options(self, game: Sidereal, thefts: Sequence[Theft]) -> list[Option]:
        options = []
        for seat in game.others(self.seat):
            out_of_reach = all(theft.victim != seat for theft in thefts)
            barred = self._why_safe(game, seat) or f"No card that you can pay for would take anything from {who(seat)}."
            detail = counted(zeth.envoys(game, seat), "envoy")
            options.append(Option(str(seat), who(seat), detail, barred=barred if out_of_reach else ""))
        return options

    def _card_options(self, game: Sidereal, thefts: Sequence[Theft], victim: Seat) -> list[Option]:
        options = []
        for holding in zeth.theft_cards(game, self.seat):
            text = game.face(holding).text
            barred = f"{holding.card} has robbed someone this round." if holding.ran else ""
            if not any(theft.holding is holding and theft.victim == victim for theft in thefts):
                barred = barred or f"{holding.card} cannot rob {who(victim)} now. It reads: {text}."
            options.append(Option(str(holding.id), holding.card, text, barred=barred, ref=holding.ref))
        return options

    def _steal(self, game: Sidereal, theft: Theft) -> Flow:
        game.spend(self.seat, theft.paid)
        game.spend(theft.victim, theft.loot)
        game.gain(self.seat, theft.loot)
        theft.holding.ran.append(theft.way.slot)
        self.robbed.append(theft.victim)
        taken = goods.shown(theft.loot)
        game.announce(
            f"{who(self.seat)} {strong('steals')} {taken} from {who(theft.victim)} with {theft.holding.card}, "
            f"paying {goods.shown(theft.paid)}."
        )
        game.tell(
            (theft.victim,), f"{who(self.seat)} stole {taken} from you. Trading with them in a round keeps you safe."
        )
        return WAIT


def move_for(theft: Theft) -> Move:
    """For a theft in its cheapest way."""
    return Move(action="steal", values={"victim": str(theft.victim), "card": str(theft.holding.id)})
