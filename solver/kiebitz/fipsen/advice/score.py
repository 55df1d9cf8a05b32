"""`score`: what a contract is worth after the play."""

from dataclasses import dataclass

from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.reading.fields import read
from kiebitz.reading.fields import parse_int
from kiebitz.results import Json, Result, counted


@dataclass(frozen=True)
class Score(Result):
    """The declarer's score; nobody else scores."""

    contract: Contract
    tricks: int

    @property
    def score(self) -> int:
        return self.contract.score(self.tricks)

    @property
    def made(self) -> bool:
        return self.score > 0

    @property
    def summary(self) -> str:
        verdict = "made" if self.made else "lost"
        tricks = counted(self.tricks, "trick")
        return f"{self.contract} is {verdict} with {tricks}: the declarer scores {self.score:+}."

    def _table(self) -> list[Json]:
        return [
            {"contract": str(self.contract), "tricks": self.tricks, "score": self.score, "made": self.made}
        ]

    def to_dict(self) -> Json:
        return self._table()[0] | {"summary": self.summary}


def score(contract: str | int, tricks: int | str) -> Score:
    """The score of a contract with so many tricks. A late Durch is written like an announced one."""
    return Score(read("contract", Contract.parse, contract), read("tricks", parse_int, tricks, 0, 5))
