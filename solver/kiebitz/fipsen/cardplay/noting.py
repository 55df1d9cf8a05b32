"""Finishing deals with a note of every card, for the reasons of an answer."""

from kiebitz.compute.compiled import Ints, count, hot
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.cardplay.loop import Players, play_out
from kiebitz.fipsen.cardplay.orders import taken_up
from kiebitz.fipsen.engine.public import Public, all_shown


@hot
def resume_noting(
    players: Players, packs: Ints, declarer: int, seen: Public, outcomes: Ints, logs: Ints
) -> None:
    """Like `loop.resume`, for networks with a log. `logs` gets each deal's further cards."""
    log = players.log
    assert log is not None
    for row in range(len(packs)):
        pack = packs[row]
        hands = (pack[declarer], *others(pack, declarer))
        end = play_out(players, seen, hands, taken_up(pack, seen.terms.code), outcomes[row])
        for card in range(count(all_shown(seen)), count(all_shown(end))):
            logs[row, card, 0], logs[row, card, 1] = log[card, 0], log[card, 1]
