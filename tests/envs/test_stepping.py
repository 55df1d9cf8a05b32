"""Observations, actions, and functions as players."""

import hashlib
import random
from dataclasses import replace

import numpy as np
import pytest

from kiebitz import KiebitzError, envs, fipsen, schnapsen
from kiebitz.envs.stepping import Progress, coding_of
from kiebitz.fipsen.game.pack import in_order as fipsen_order
from kiebitz.schnapsen.game.pack import in_order
from tests.envs.playing import GAMES, random_deal, random_rules


def with_hidden_cards_shuffled(deal, seat, rng):
    """Every card that the seat cannot see goes anywhere, even where the play so far rules it out."""
    if isinstance(deal, schnapsen.Deal):
        other = deal.seats[1 - seat]
        cards = rng.sample([*other.hand, *deal.stock], len(other.hand) + len(deal.stock))
        seats = {seat: deal.seats[seat], 1 - seat: replace(other, hand=in_order(cards[len(deal.stock) :]))}
        return replace(deal, seats=(seats[0], seats[1]), stock=tuple(cards[: len(deal.stock)]))
    others = [number for number in range(4) if number != seat - 1]
    cards = [card for number in others for card in deal.hands[number]]
    rng.shuffle(cards)
    hands = [
        fipsen_order(cards.pop() for _ in hand) if number in others else hand
        for number, hand in enumerate(deal.hands)
    ]
    deal = replace(deal, hands=tuple(hands), skat=deal.spare[:2], spare=(*deal.skat, deal.spare[2]))
    if seat == deal.auction.declarer or not deal.drawn:
        return deal
    return replace(deal, drawn=deal.drawn[::-1][1:] + ("7D",), discards=deal.drawn[: len(deal.discards)])


@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_never_change_an_observation_or_a_mask(game):
    coding, rng, changed = coding_of(game), random.Random(0), 0
    for seed in range(6):
        for deal in random_deal(game, seed).states():
            for seat in coding.SEATS:
                other = with_hidden_cards_shuffled(deal, seat, rng)
                view, other_view = deal.view(seat), other.view(seat)
                assert np.array_equal(coding.observe(view, ()), coding.observe(other_view, ()))
                assert coding.legal(view, ()) == coding.legal(other_view, ())
                changed += other != deal
    assert changed > 100


@pytest.mark.parametrize(
    ("game", "version", "size", "actions", "digest"),
    [("schnapsen", 1, 914, 112, "a49181aabb2a"), ("fipsen", 1, 1113, 90, "adab906a9c79")],
)
def test_a_version_keeps_its_meaning(game, version, size, actions, digest):
    """Users' trained agents depend on it. A change needs a new version."""
    layout, coding = envs.layout(game), coding_of(game)
    assert (layout.version, layout.size, len(layout.actions)) == (version, size, actions)
    seen = hashlib.sha256(repr(layout).encode())
    for seed in range(8):
        deal, rng = (schnapsen if game == "schnapsen" else fipsen).Deal.shuffled(seed), random.Random(seed)
        progress = Progress(deal)
        while (seat := progress.deal.mover) is not None:
            view = progress.deal.view(seat)
            seen.update(coding.observe(view, progress.begun).tobytes())
            legal = coding.legal(view, progress.begun)
            progress = progress.after(coding, legal[int(rng.random() ** 3 * len(legal))])
    assert seen.hexdigest()[:12] == digest


def named_parts(game, view):
    layout = envs.layout(game)
    parts = layout.split(coding_of(game).observe(view, ()))
    return parts, lambda bits: " ".join(layout.cards[place] for place in np.flatnonzero(bits))


def test_a_schnapsen_observation_tells_the_whole_play():
    deal = schnapsen.Deal.from_cards("JS KH QH AC TC AH JH JC QC KC AD TD KD QD JD TH KS QS TS AS")
    parts, cards = named_parts("schnapsen", deal.play("exchange marry QH").play("AH").play("close AD").view())
    assert [cards(parts[name]) for name in ("hand", "shown", "face_up", "exchanged", "led")] == [
        "AS KH AC TC TD",
        "AS KH",
        "JS",
        "AS",
        "AD",
    ]
    assert [cards(move) for move in parts["moves"][:4]] == ["QH", "AH", "AD", ""]
    assert parts["move_flags"][:3].tolist() == [[1, 1, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0]]
    assert (cards(parts["draws"][0]), parts["closed_by"].tolist()) == ("TD", [0, 1])
    counts = [parts[name].sum(axis=-1).tolist() for name in ("points", "pending", "stakes", "face_down")]
    assert counts == [[0, 14], [1, 0], [3, 3], 7]


def test_the_jack_may_be_kept_and_a_marriage_led_in_silence():
    view = schnapsen.Position.parse(hand="JS KH QH AC TC", trump="AS")
    legal = {envs.layout("schnapsen").actions[action] for action in coding_of("schnapsen").legal(view, ())}
    assert legal >= {"JS", "AC", "KH", "marry KH", "close QH", "exchange close marry QH", "exchange AS"}
    assert len(legal) == 28


def test_a_fipsen_observation_counts_seats_from_its_own():
    deal = fipsen.Deal.from_pack("AS KS QS JS TS AH KH QH JH TH AC KC QC JC TC 9S 8S 9H 8H 9C 8C 7D 7S 7H 7C")
    for action in ("pass", "2", "3", "hold", "pass", "pass", "skat", "8C 7D", "H", "AS", "TH", "TC", "8S"):
        deal = deal.apply(action)
    parts, cards = named_parts("fipsen", deal.view(3))
    three = envs.layout("fipsen").actions.index("3") - 2
    assert np.argwhere(parts["calls"]).tolist() == [
        [0, 0, 3],
        [three, 0, 0],
        [three, 1, 3],
        [three, 2, 0],
        [three, 2, 1],
    ]
    assert [int(parts[name].argmax()) for name in ("seat", "opening_passes", "holder", "to_move")] == [
        2,
        2,
        3,
        3,
    ]
    assert [cards(card) for card in parts["plays"][0]] == ["TC", "8S", "AS", "TH"]
    assert (cards(parts["discards"]), cards(named_parts("fipsen", deal.view(2))[0]["discards"])) == (
        "",
        "8C 7D",
    )


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


@pytest.mark.parametrize("game", GAMES)
def test_a_player_is_shown_what_the_arrays_show(game):
    games, shown = envs.batch(game, 1, seed=2, rules=random_rules(game, 2)), []

    def noting(observation, mask):
        shown.append((observation, mask))
        return last_legal(observation, mask) if mask[0] == 0 or len(shown) < 2 else 0

    player, step, deal = envs.player(game, noting), games.reset(), games.deal(0)
    while deal.mover is not None:
        deal = deal.apply(player.choose(deal.view(deal.mover), random.Random(0)))
    for number, (observation, mask) in enumerate(shown):
        assert np.array_equal(observation, step.observations[0]) and np.array_equal(
            mask, step.action_masks[0]
        )
        step = games.step([last_legal(observation, mask) if mask[0] == 0 or number < 1 else 0])
    assert games.deal(0, finished=True) == deal


def test_a_function_plays_in_the_arena_and_leaves_records(tmp_path):
    result = schnapsen.arena(envs.player("schnapsen", last_legal), "random", deals=4, luck_adjusted=False)
    result.save_records(tmp_path)
    assert (result.a, len(list(tmp_path.glob("*.txt")))) == ("last_legal", 4)


@pytest.mark.slow
def test_a_function_plays_the_same_games_in_other_processes():
    player = envs.player("fipsen", lambda _, mask: np.flatnonzero(mask)[-1], name="reckless")
    one, two = (fipsen.tournament([player, "random"], deals=30, threads=threads) for threads in (1, 2))
    assert one.players == two.players and one.players[-1].player == "reckless"


@pytest.mark.parametrize("action", [111, -1, 2.0, "AS", None])
def test_a_functions_illegal_action_names_the_player_and_the_seed(action):
    player = envs.player("schnapsen", lambda *_: action, name="wild")
    with pytest.raises(KiebitzError, match="is not legal; the mask allows") as caught:
        schnapsen.arena(player, "random", deals=2, seed=4, luck_adjusted=False)
    assert (caught.value.facts["player"], caught.value.facts["seed"]) == ("wild", 4)


def test_a_player_refuses_the_other_game():
    with pytest.raises(KiebitzError) as caught:
        envs.player("fipsen", last_legal).choose(schnapsen.Deal.shuffled().view())
    assert caught.value.code == "not_a_player"
