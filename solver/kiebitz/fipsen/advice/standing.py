"""What a call scores if it stands: all the others pass, which tells that they are weak, and it is played."""

from dataclasses import replace

from kiebitz.compute.work import Budget
from kiebitz.fipsen.advice.rating import EFFORT, Rating
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.advice.ways import open_contracts, rate_ways
from kiebitz.fipsen.game.auction import PASS, Word
from kiebitz.fipsen.policy.bidding import GAMBLE
from kiebitz.fipsen.values.sampling import DETERMINIZATION, ROLLOUT

_ROUGH, _CLOSE = 250, 2_500  # worlds
_NEAR = 1.5  # a rough figure within so many of its intervals of a threshold is not trusted


class Standings:
    """The best way to play each call, as `discard` will then find it. Each is sampled when it is first needed."""

    def __init__(self, situation: Situation, budget: Budget) -> None:
        self._situation, self._budget = situation, replace(budget, time=None, progress=None)
        self._rough: dict[Word, Rating] = {}
        self._close: dict[Word, Rating] = {}

    def _sample(self, situation: Situation, word: Word, budget: Budget) -> Rating:
        won = situation.if_it_stands(word)
        return rate_ways(won, open_contracts(won.auction), budget, EFFORT._replace(open_cards=1))[0]

    def of(self, word: Word) -> Rating:
        """The closest figures so far. Searching players are too slow for rough ones, which then have open cards."""
        if word in self._close:
            return self._close[word]
        if word not in self._rough:
            situation, worlds = self._situation, min(self._budget.samples or _ROUGH, _ROUGH)
            if situation.method == ROLLOUT:
                situation = replace(situation, model=replace(situation.model, method=DETERMINIZATION))
            self._rough[word] = self._sample(situation, word, replace(self._budget, samples=worlds))
        return self._rough[word]

    def closely(self, word: Word, budget: Budget) -> Rating:
        """With the effort of `discard` on this budget, unless close figures are there already."""
        if word not in self._close:
            self._close[word] = self._sample(self._situation, word, budget)
        return self._close[word]

    def against(self, word: Word, threshold: float) -> Rating:
        """Figures that are close enough to compare with a threshold."""
        rating = self.of(word)
        if abs(rating.score - threshold) > _NEAR * rating.score_ci95:
            return rating
        samples = self._budget.samples
        if self._situation.method != ROLLOUT:
            samples = max(samples or 0, _CLOSE)
        return self.closely(word, replace(self._budget, samples=samples))

    def is_sound(self, word: Word) -> bool:
        """Whether a call is no gamble, beyond the sampling error."""
        if word == PASS:
            return True
        rating = self.against(word, GAMBLE)
        return rating.score - rating.score_ci95 > GAMBLE
