"""`score`: what a contract is worth after the play."""

from dataclasses import dataclass

from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.reading.fields import read
from kiebitz.language import trn
from kiebitz.reading.fields import parse_int
from kiebitz.results import Json, Result, as_text


@dataclass(frozen=True)
class Score(Result):
    """The declarer's score; nobody else scores."""

    contract: Contract
    tricks: int

    KEYS = (as_text("contract"), "tricks", "score", "made", "summary")

    @property
    def score(self) -> int:
        return self.contract.score(self.tricks)

    @property
    def made(self) -> bool:
        return self.score > 0

    @property
    def summary(self) -> str:
        facts = {"contract": self.contract, "score": self.score}
        if self.made:
            return trn(
                "{contract} is made with {n} trick: the declarer scores {score:+}.",
                "{contract} is made with {n} tricks: the declarer scores {score:+}.",
                self.tricks,
                **facts,
            )
        return trn(
            "{contract} is lost with {n} trick: the declarer scores {score:+}.",
            "{contract} is lost with {n} tricks: the declarer scores {score:+}.",
            self.tricks,
            **facts,
        )

    def _table(self) -> list[Json]:
        return [{name: value for name, value in self.to_dict().items() if name != "summary"}]


def score(contract: str | int, tricks: int | str) -> Score:
    """The score of a contract with so many tricks. A late Durch is written like an announced one."""
    return Score(read("contract", Contract.parse, contract), read("tricks", parse_int, tricks, 0, 5))
