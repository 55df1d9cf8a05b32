"""The bridge to the teaching engine of VU Amsterdam (PyPI `schnapsen`, the extra `vu`).

`KiebitzBot` is a `Bot` of that engine. There an exchange is a move of its own, and the lead follows it.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from schnapsen import deck, game

from kiebitz.cards import SUIT_NAMES, Card
from kiebitz.compute.work import subseed
from kiebitz.errors import IllegalMove, KiebitzError
from kiebitz.language import tr, tr_later
from kiebitz.play.referee import Clock, PlayerFault
from kiebitz.play.roster import PlayerSpec
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.hints import about
from kiebitz.schnapsen.game.history import OPP, Event, History, automatic_hints
from kiebitz.schnapsen.game.move import Move, shown_by
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, POINTS, couple, in_order, marriage_points
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.roster import is_vu_bot, make_player
from kiebitz.schnapsen.rules import PRESETS

__all__ = ["KiebitzBot"]

_RANKS = {"A": "ACE", "T": "TEN", "K": "KING", "Q": "QUEEN", "J": "JACK"}
THEIR_CARDS = {card: deck.Card[f"{_RANKS[card[0]]}_{SUIT_NAMES[card[1]].upper()}"] for card in PACK}
_OUR_CARDS = {theirs: card for card, theirs in THEIR_CARDS.items()}


def _ours(cards: Iterable[deck.Card]) -> set[Card]:
    return {_OUR_CARDS[card] for card in cards}


def our_move(move: game.Move, exchange: bool = False) -> Move:
    """A lead or reply of theirs, after an exchange or not."""
    if isinstance(move, game.Marriage):
        return Move.of(_OUR_CARDS[move.king_card], exchange=exchange, marry=True)
    return Move.of(_OUR_CARDS[move.cards[0]], exchange=exchange)


def their_move(move: Move) -> game.Move:
    """The lead or reply in a move of ours, without its exchange."""
    if move.marry:
        king, queen = couple(move.card[1])
        return game.Marriage(THEIR_CARDS[queen], THEIR_CARDS[king])
    return game.RegularMove(THEIR_CARDS[move.card])


def _history(perspective: game.PlayerPerspective, lead: game.Move | None) -> History:
    """The play so far. Their history has a turn for each exchange and trick, and one for the present."""
    events: list[Event] = []
    taken, turns = None, perspective.get_game_history()
    for place, (then, trick) in enumerate(turns):
        if isinstance(trick, game.ExchangeTrick):
            taken = _OUR_CARDS[trick.trump_card]
            continue
        leader, led = OPP - then.am_i_leader(), lead if trick is None else trick.as_partial().leader_move
        if led is not None:
            events.append(Event(leader, our_move(led, taken is not None), taken=taken))
        if isinstance(trick, game.RegularTrick):
            drawn = _ours(turns[place + 1][0].get_hand()) - _ours(then.get_hand())
            events.append(Event(1 - leader, our_move(trick.follower_move), next(iter(drawn), None)))
        taken = None
    return tuple(events)


def view_of(perspective: game.PlayerPerspective, lead: game.Move | None) -> Position:
    """A perspective as a position, from nothing but what the player has seen."""
    trump, face_up = perspective.get_trump_suit().name[0], perspective.get_trump_card()
    hand, led = _ours(perspective.get_hand()), None if lead is None else our_move(lead).card
    played = _ours([*perspective.get_won_cards(), *perspective.get_opponent_won_cards()])
    unseen = set(PACK) - hand - played - {led, face_up and _OUR_CARDS[face_up]}
    history = _history(perspective, lead)
    shown = frozenset().union(*(shown_by(event.move, event.taken) for event in history))
    mine, theirs = perspective.get_my_score(), perspective.get_opponent_score()
    announced = marriage_points(led[1], trump) if led and isinstance(lead, game.Marriage) else 0
    return Position(
        hand=in_order(hand),
        trump=trump,
        face_up=None if face_up is None else _OUR_CARDS[face_up],
        unseen=in_order(unseen),
        points=mine.direct_points,
        opp_points=theirs.direct_points,
        pending=mine.pending_points,
        opp_pending=theirs.pending_points + announced,
        led=led,
        known=in_order(shown & unseen),
        shown=in_order(shown & hand),
        hints=about(automatic_hints(history, trump, PRESETS["vu"]), unseen),
        history=history,
        rules=PRESETS["vu"],
    )


def _require_usual_game(perspective: game.PlayerPerspective) -> None:
    """Their package can be set up for other games, of which our players know nothing."""
    engine = perspective.get_engine()
    pack = list(engine.deck_generator.get_initial_deck())
    in_hand = len(perspective.get_game_history()[0][0].get_hand())
    if len(pack) != len(PACK) or set(pack) != _OUR_CARDS.keys():
        fault = tr("this engine has another pack, of {cards} cards", cards=len(pack))
    elif any(engine.trick_scorer.rank_to_points(card.rank) != POINTS[_OUR_CARDS[card]] for card in pack):
        fault = tr("in this engine the cards count otherwise")
    elif in_hand != HAND_SIZE:
        fault = tr("this engine deals hands of {cards}", cards=in_hand)
    else:
        return
    raise KiebitzError(
        tr("Kiebitz plays only the usual Schnapsen of SchnapsenGamePlayEngine, and {fault}", fault=fault),
        code="other_engine",
    )


class KiebitzBot(game.Bot):
    """One of our players, by default the expert, for `SchnapsenGamePlayEngine().play_game(...)`."""

    def __init__(self, player: PlayerSpec = "expert", seed: int = 0, name: str = "Kiebitz") -> None:
        super().__init__(name)
        self._spec, self._rng = player, random.Random(seed)
        self._player, self._has_moved = make_player(player), False
        self._after_exchange: Move | None = None

    def get_move(self, perspective: game.PlayerPerspective, leader_move: game.Move | None) -> game.Move:
        move, self._after_exchange = self._after_exchange, None
        if move is None:
            _require_usual_game(perspective)
            view = view_of(perspective, leader_move)
            if self._has_moved and view.trick_number == 1:  # a player lives for one deal
                self._player = make_player(self._spec)
            self._has_moved = True
            move = view.check_move(self._player.choose(view, self._rng))
            if move.exchange:
                self._after_exchange = move
                return game.TrumpExchange(THEIR_CARDS["J" + view.trump])
        return their_move(move)


def _cards_and_points(perspective: Any) -> list[object]:
    """All that the engine keeps behind a perspective, where a bot can reach it too."""
    state = perspective._PlayerPerspective__game_state
    sides = [(list(side.hand), list(side.won_cards), side.score) for side in (state.leader, state.follower)]
    return [*sides, list(state.talon)]


class _Watched(game.Bot):
    """Times a bot, checks its moves, and writes them down."""

    def __init__(self, bot: game.Bot, clock: Clock, moves: list[Move]) -> None:
        super().__init__(clock.activity.player)
        self._bot, self._clock, self._moves = bot, clock, moves
        self._exchanged = False

    def get_move(self, perspective: game.PlayerPerspective, leader_move: game.Move | None) -> game.Move:
        before = _cards_and_points(perspective)
        with self._clock.thinking():
            move = self._bot.get_move(perspective, leader_move)
        if _cards_and_points(perspective) != before:
            fault = tr_later("{player} changed the engine's cards or points {when}")
            raise PlayerFault.of(self._clock.activity, "illegal_move", fault)
        if not isinstance(move, game.Move) or move not in perspective.valid_moves():
            raise self._clock.illegal(
                tr("{move!r} is not among {moves}", move=move, moves=perspective.valid_moves())
            )
        if not move.is_trump_exchange():
            self._moves.append(our_move(move, self._exchanged))
            self._clock.moves += 1
        self._exchanged = move.is_trump_exchange()
        return move

    def notify_trump_exchange(self, move: game.TrumpExchange) -> None:
        with self._clock.thinking():
            self._bot.notify_trump_exchange(move)

    def notify_game_end(self, won: bool, perspective: game.PlayerPerspective) -> None:
        with self._clock.thinking():
            self._bot.notify_game_end(won, perspective)


def their_state(deal: Deal, bots: Sequence[game.Bot]) -> game.GameState:
    """A fresh deal of ours in their engine."""
    first, second = (
        game.BotState(bots[n], game.Hand(THEIR_CARDS[c] for c in deal.seats[n].hand))
        for n in (deal.turn, 1 - deal.turn)
    )
    talon = game.Talon([THEIR_CARDS[card] for card in (*deal.stock, deal.face_up) if card])
    return game.GameState(leader=first, follower=second, talon=talon, previous=None)


def play_deal(deal: Deal, players: Mapping[int, Any], clocks: Mapping[int, Clock], seed: int) -> Deal:
    """Play a fresh deal inside their engine, and follow it in ours."""
    moves: list[Move] = []

    def seated(seat: int) -> game.Bot:
        player = players[seat]
        bot = player if is_vu_bot(player) else KiebitzBot(lambda: player, subseed(seed, "seat", seat))
        return _Watched(bot, clocks[seat], moves)

    game.SchnapsenGamePlayEngine().play_game_from_state(their_state(deal, [seated(0), seated(1)]), None)
    for move in moves:
        try:
            deal = deal.play(move)
        except IllegalMove as error:
            raise clocks[deal.turn].illegal(error) from None
    return deal
