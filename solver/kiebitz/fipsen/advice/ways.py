"""The ways in which the winner of an auction can play, and what each is worth."""

from collections.abc import Iterable, Sequence

from kiebitz.compute.work import Budget
from kiebitz.fipsen.advice.rating import Plan, Rating, plans_for, ratings_of, sample_plans
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.values.sampling import Effort, Sampled, leading


def open_contracts(auction: Auction) -> list[Contract]:
    """What the winner of an auction can play."""
    return View(auction.declarer or 0, "skat", None, (), (), (), auction, None, None, None).open_contracts()


def rate_ways(
    situation: Situation, contracts: list[Contract], budget: Budget, effort: Effort
) -> tuple[Rating, ...]:
    """Best first. The `contracts` with the skat are one way: trumps are named after it."""
    drawing = sorted((c for c in contracts if not c.hand), key=lambda contract: contract.ruten)
    plans = [Plan(drawing[0], alternative=drawing[1])] if drawing[1:] else plans_for(drawing)
    plans += plans_for([contract for contract in contracts if contract.hand])

    def best_of_each_side(sampled: Sequence[Sampled]) -> Iterable[int]:
        return {plans[index].contract.hand: index for index in reversed(leading(sampled))}.values()

    ratings = ratings_of(
        plans, sample_plans(plans, situation, budget, effort, plans, precise=best_of_each_side)
    )
    return tuple(ratings.values())
