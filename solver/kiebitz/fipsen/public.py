"""Where the package's public names come from. It is imported when the first of them is used."""

from kiebitz.fipsen.advice.analyze import PlayAdvice, analyze
from kiebitz.fipsen.advice.bid import BidAdvice, bid
from kiebitz.fipsen.advice.discard import DiscardAdvice, discard
from kiebitz.fipsen.advice.hint import Hint, hint
from kiebitz.fipsen.advice.odds import Odds, odds, odds_by_seat
from kiebitz.fipsen.advice.score import Score, score
from kiebitz.fipsen.advice.skat import SkatAdvice
from kiebitz.fipsen.advice.solve import Solution, solve
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import Deal, View
from kiebitz.fipsen.play.arena import Duel, arena
from kiebitz.fipsen.play.dataset import dataset
from kiebitz.fipsen.play.exploitability import Exploitability, exploitability
from kiebitz.fipsen.play.referee import tournament
from kiebitz.fipsen.players.computer import ComputerPlayer, NetworkPlayer
from kiebitz.fipsen.records.leaks import leaks
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.records.review import Review, review
from kiebitz.fipsen.roster import make_player
from kiebitz.fipsen.rules import Rules
from kiebitz.play.dataset import Dataset
from kiebitz.play.tournament import Tournament
from kiebitz.protocols import Player
from kiebitz.records.decision import Decision
from kiebitz.records.leaks import Leaks
