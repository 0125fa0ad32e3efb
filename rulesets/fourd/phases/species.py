"""Beginning the game: choosing species, and settling disputes over them."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from rulesets.fourd.content.signs import one_of, species_ref
from rulesets.fourd.rules.promises import note_promise
from rulesets.fourd.state import Buyout, FourD, Holding
from rulesets.kernel import (
    WAIT,
    Action,
    Ask,
    Choice,
    Deal,
    Field,
    Flow,
    Move,
    Number,
    Option,
    Ranking,
    Refusal,
    Sealed,
    Seat,
    SeatChoice,
    Shortcut,
    Step,
    Text,
    Together,
    Turn,
    Values,
    listed,
    move,
    read,
    strong,
    who,
)

_ANY = Action("any", "Surprise me", aliases=("random",))
_MENU = "Choose a species…"


def _free(game: FourD) -> list[str]:
    taken = {empire.species for empire in game.empires}
    return [name for name in game.pack.species_by_name if name not in taken]


def _options(game: FourD) -> list[Option]:
    return [Option(name, name, game.pack.species_by_name[name].text, ref=species_ref(name)) for name in _free(game)]


def _catalogue(options: Sequence[Option]) -> str:
    return "\n".join(f"{strong(option.label)}: {option.detail}" for option in options)


def _give_at_random(game: FourD, seat: Seat) -> None:
    game.empires[seat].species = game.chance.pick("species", _free(game))


class ChooseSpecies(Sealed[FourD], tag="fourd.choose_species"):
    def title(self, game: FourD) -> str:
        return "choose a species"

    def asked(self, game: FourD) -> Sequence[Seat]:
        return game.ring

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        choices = [
            Shortcut(option.label, move("species", species=[option.value]), menu=_MENU, detail=option.detail)
            for option in _options(game)
        ]
        return [Shortcut(_ANY.label, move("any")), *choices]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        options = _options(game)
        form = [Ranking("species", "Species, favourite first", options)]
        example = f"species {options[0].label}, {options[1].label}"
        choose = Action("species", "Choose species", form, bare=True, aliases=("rank", "pick"), example=example)
        text = "Choose a species. You may add fallbacks, in case someone else wants it too."
        return Ask(f"{text}\n{_catalogue(options)}", [choose, _ANY], Move(action="any"))

    def close(self, game: FourD, answers: dict[Seat, Move]) -> Flow:
        rankings = {
            seat: read.several(answer.values, "species") if answer.action == "species" else []
            for seat, answer in answers.items()
        }
        for seat, ranking in rankings.items():
            if ranking:
                game.claims.setdefault(ranking[0], []).append(seat)
        disputes = []
        for species, claimants in game.claims.items():
            if len(claimants) > 1:
                game.announce(f"{listed(map(who, claimants))} want the same species: {strong(species)}.")
            turns = [PressClaim(seat=seat, species=species) for seat in claimants]
            disputes.append([*turns, SettleClaim(species=species)])
        return [Together.of(disputes), FallBack(rankings=rankings), FoundEmpires()]


class PressClaim(Turn[FourD], tag="fourd.press_claim"):
    """Each claimant gets one chance to buy a rival off."""

    species: str

    def run(self, game: FourD) -> Flow:
        claimants = game.claims[self.species]
        return WAIT if self.seat in claimants and len(claimants) > 1 else None

    def title(self, game: FourD) -> str:
        return f"bargain for the {self.species}"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return [Shortcut("Hold out", move("hold")), Shortcut("Give it up", move("withdraw"))]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        def withdraw(_: Values) -> None:
            game.claims[self.species].remove(seat)
            game.announce(f"{who(seat)} gives up the {self.species}.")

        def hold(_: Values) -> None:
            game.announce(f"{who(seat)} holds out for the {self.species}.")

        rivals = [other for other in game.claims[self.species] if other != seat]
        deal = SpeciesDeal(maker=seat, taker=rivals[0], species=self.species, keeper=seat)
        actions = [
            deal.opening(game, rivals),
            Action("withdraw", "Give it up", do=withdraw),
            Action("hold", "Hold out", do=hold, aliases=("pass", "lot")),
        ]
        text = (
            f"{listed(map(who, rivals))} also chose the {strong(self.species)}. Offer starting money or a "
            "promise for it, give it up, or hold out. If nobody yields, it goes by lot."
        )
        return Ask(text, actions, Move(action="hold"))


class SpeciesDeal(Deal[FourD], tag="fourd.species_deal"):
    example: ClassVar[str] = "$2 promise I won't attack you in round 1"

    species: str
    keeper: Seat

    @property
    def amount(self) -> int:
        return read.number(self.terms, "amount")

    def form(self, game: FourD) -> Iterator[Field]:
        sides = (self.maker, self.taker)
        yield SeatChoice("keeper", "Who keeps it and pays", sides, word="keeper", optional=True)
        yield Number("amount", "Starting money", 0, game.pack.species_by_name[self.species].money, "$")
        yield Text("promise", "Your promise", word="promise", optional=True)

    def check(self, game: FourD) -> None:
        keeper = self._sides()[0]
        owed = sum(buyout.amount for buyout in game.buyouts if buyout.payer == keeper)
        left = game.pack.species_by_name[self.species].money - owed
        if self.amount > left:
            raise Refusal(f"{who(keeper)} has already pledged ${owed} of the starting money, leaving ${left}.")

    def wording(self, game: FourD) -> str:
        keeper, leaver = self._sides()
        text = f"{who(leaver)} gives up the {self.species} for ${self.amount} from {who(keeper)}."
        if promise := read.text(self.terms, "promise"):
            text += f" {who(self.maker)} promises “{promise}”"
        return text

    def put(self, game: FourD) -> Self:
        self.keeper = self._sides()[0]
        return super().put(game)

    def carry_out(self, game: FourD) -> Flow:
        keeper, leaver = self._sides()
        game.claims[self.species].remove(leaver)
        game.buyouts.append(Buyout(species=self.species, payer=keeper, payee=leaver, amount=self.amount))
        note_promise(game, self.maker, self.taker, read.text(self.terms, "promise"))
        return None

    def _sides(self) -> tuple[Seat, Seat]:
        named = read.optional_seat(self.terms, "keeper")
        keeper = self.keeper if named is None else named
        return keeper, self.taker if keeper == self.maker else self.maker


class SettleClaim(Step[FourD], tag="fourd.settle_claim"):
    species: str

    def run(self, game: FourD) -> Flow:
        claimants = game.claims.pop(self.species)
        winner = claimants[0]
        if len(claimants) > 1:
            winner = game.chance.pick("species", claimants)
            game.announce(f"No agreement: the lot gives the {self.species} to {who(winner)}.")
        game.empires[winner].species = self.species
        return None


class FallBack(Step[FourD], tag="fourd.fall_back"):
    """Those who lost a dispute take their next free choice. Those with no preference go last."""

    rankings: dict[Seat, list[str]]

    def run(self, game: FourD) -> Flow:
        losers = [seat for seat in game.ring if self.rankings[seat] and not game.empires[seat].species]
        order = game.chance.shuffled("species", losers) if len(losers) > 1 else losers
        for seat in order:
            game.empires[seat].species = next((name for name in self.rankings[seat] if name in _free(game)), "")
        return [PickSpecies(seat=seat) for seat in order if not game.empires[seat].species]


class PickSpecies(Turn[FourD], tag="fourd.pick_species"):
    def title(self, game: FourD) -> str:
        return "choose another species"

    def public_shortcuts(self, game: FourD) -> Sequence[Shortcut]:
        return [Shortcut(_ANY.label, move("any")), *one_of(_MENU, "species", "species", _options(game))]

    def ask(self, game: FourD, seat: Seat) -> Ask:
        def take(values: Values) -> None:
            game.empires[seat].species = read.choice(values, "species")

        options = _options(game)
        form = [Choice("species", "Species", options)]
        example = f"species {options[0].label}"
        choose = Action("species", "Choose species", form, do=take, bare=True, aliases=("pick",), example=example)
        return Ask(f"Choose from the species that are left.\n{_catalogue(options)}", [choose, _ANY], Move(action="any"))


class FoundEmpires(Step[FourD], tag="fourd.found_empires"):
    def run(self, game: FourD) -> Flow:
        for seat in game.ring:
            empire = game.empires[seat]
            if not empire.species:
                _give_at_random(game, seat)
            species = game.pack.species_by_name[empire.species]
            empire.money += species.money
            empire.holdings = [Holding(card=planet, active=True) for planet in species.planets]
            game.announce(f"{who(seat)} plays the {strong(species.name)}: {species.text}.")
        for buyout in game.buyouts:
            if buyout.amount and game.empires[buyout.payer].species == buyout.species:
                game.announce(f"{who(buyout.payer)} pays {who(buyout.payee)} the ${buyout.amount} they agreed.")
                game.gain(buyout.payee, game.lose(buyout.payer, buyout.amount))
        game.buyouts = []
        return None
