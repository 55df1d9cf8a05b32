"""A guaranteed plan in words: the move, the answer to each reply, and the guesses that come later."""

from collections import defaultdict

from kiebitz.cards import Suit
from kiebitz.language import Sentence, joined, number, say, tr, trc
from kiebitz.results import listed
from kiebitz.schnapsen.advice.answers import TIE
from kiebitz.schnapsen.advice.figures import Valued
from kiebitz.schnapsen.engine.encoding import card_of, decode_move
from kiebitz.schnapsen.engine.state import CARD
from kiebitz.schnapsen.game.pack import in_order
from kiebitz.schnapsen.values import guaranteed_tree as tree
from kiebitz.schnapsen.values.guaranteed import Guarantee

_RARE = 0.02  # choices and guesses less likely than this are left out
_MOST_LATER_GUESSES = 3
_REPLY, _LEAD, _LEAD_AFTER_CARD = range(3)


def _on_occasion(kind: int, moves: str, card: str, answer: str) -> Sentence:
    if kind == _REPLY:
        return say("plan_after_reply", "After {moves}: {answer}.", moves=moves, answer=answer)
    if kind == _LEAD:
        return say(
            "plan_after_lead",
            "If the opponent takes the trick and leads {moves}: {answer}.",
            moves=moves,
            answer=answer,
        )
    return say(
        "plan_after_card_and_lead",
        "If the opponent takes the trick with {card} and leads {moves}: {answer}.",
        card=card,
        moves=moves,
        answer=answer,
    )


def _seen(path: int, trump: Suit) -> tuple[list[str], str | None]:
    """The opponent's moves on a path, and the card drawn."""
    moves, drawn = [], None
    while path:
        if path & tree.SAW_MOVE:
            moves.append(str(decode_move(path & tree.SAW_MOVE - 1, trump)))
        if path & tree.SAW_DRAW:
            drawn = card_of(path >> tree.DRAW_SHIFT & CARD, trump)
        path >>= tree.STEP_BITS
    return moves[::-1], drawn


def _choice(plan: Guarantee, decision: list[int], trump: Suit, guessing: bool) -> str:
    sequences = range(decision[tree.FIRST], decision[tree.FIRST] + decision[tree.SIZE])
    shares = {
        decode_move(int(plan.moves[s]), trump): plan.played[s] / plan.played[decision[tree.PARENT]]
        for s in sequences
    }
    used = sorted((move for move in shares if shares[move] >= _RARE), key=shares.__getitem__, reverse=True)
    if len(used) == 1:
        choice = tr("play {move}", move=used[0])
    else:
        mix = listed([joined((move, " (", number(shares[move], ".0%"), ")"), "") for move in used], "or")
        choice = tr("play {moves} at random", moves=mix)
    return tr("you must guess; {choice}", choice=choice) if guessing and decision[tree.IS_GUESS] else choice


def _answers(plan: Guarantee, decisions: list[list[int]], trump: Suit, guessing: bool) -> list[Sentence]:
    """The next decision after each thing that can be seen, with like answers put together."""
    draws: dict[tuple[str, ...], dict[str, list[str | None]]] = defaultdict(lambda: defaultdict(list))
    for decision in decisions:
        if decision[tree.PARENT] == 0:
            moves, drawn = _seen(decision[tree.PATH], trump)
            draws[tuple(moves)][_choice(plan, decision, trump, guessing)].append(drawn)
    answers = {seen: _by_draw(choices) for seen, choices in sorted(draws.items())}
    leads: dict[str, set[str]] = defaultdict(set)
    for seen, answer in answers.items():
        if len(seen) == 2:
            leads[seen[1]].add(answer)
    occasions: dict[tuple[int, str, str], dict[str, None]] = defaultdict(dict)
    for seen, answer in answers.items():
        if len(seen) < 2:
            occasions[_REPLY, "", answer][seen[0] if seen else trc("after", "the trick")] = None
        elif len(leads[seen[1]]) == 1:
            occasions[_LEAD, "", answer][seen[1]] = None
        else:
            occasions[_LEAD_AFTER_CARD, seen[0], answer][seen[1]] = None
    ordered = sorted(occasions.items(), key=lambda item: (item[0][0], -len(item[1])))
    return [
        _on_occasion(kind, listed(list(seen), "or"), card, answer) for (kind, card, answer), seen in ordered
    ]


def _by_draw(choices: dict[str, list[str | None]]) -> str:
    usual, *others = sorted(choices, key=lambda choice: -len(choices[choice]))
    exceptions = [
        tr("on drawing {cards}, {choice}", cards=listed(in_order(filter(None, choices[c])), "or"), choice=c)
        for c in others
    ]
    return joined([*exceptions, tr("otherwise {choice}", choice=usual)], "; ") if others else usual


def _later_guesses(plan: Guarantee, decisions: list[list[int]], trump: Suit) -> list[Sentence]:
    met, chances, owner = plan.met.tolist(), [0.0] * len(decisions), {}
    for place, decision in reversed(list(enumerate(decisions))):
        for sequence in range(decision[tree.FIRST], decision[tree.FIRST] + decision[tree.SIZE]):
            chances[place] += met[sequence]
            owner[sequence] = decision
        met[decision[tree.PARENT]] += chances[place]

    def story(decision: list[int]) -> list[str]:
        (moves, drawn), parent = _seen(decision[tree.PATH], trump), decision[tree.PARENT]
        before = []
        if parent:
            before = [
                *story(owner[parent]),
                tr("your {move}", move=decode_move(int(plan.moves[parent]), trump)),
            ]
        return before + moves + ([trc("after", "drawing {card}", card=drawn)] if drawn else [])

    later = [n for n, decision in enumerate(decisions) if decision[tree.PARENT] and decision[tree.IS_GUESS]]
    likeliest = sorted((n for n in later if chances[n] > _RARE / 10), key=lambda n: -chances[n])
    return [
        say(
            "plan_later_guess",
            "Later, after {events}: {choice}.",
            events=joined(story(decisions[n]), ", "),
            choice=_choice(plan, decisions[n], trump, True),
        )
        for n in likeliest[:_MOST_LATER_GUESSES]
    ]


def plan_in_words(valued: Valued, trump: Suit) -> tuple[Sentence, ...]:
    """Sentences for a move that has a guaranteed value; none for any other."""
    plan = valued.guarantee
    if plan is None:
        return ()
    decisions, guessing = plan.decisions.tolist(), valued.open_card_utility - valued.utility > TIE
    if not decisions:
        return (
            say(
                "plan_settled",
                "Play {move}. Against best play, nothing that you do afterwards changes the result.",
                move=valued.move,
            ),
        )
    if guessing:
        outlook = say(
            "plan_with_guess", "Play {move}. Against some hands you will have to guess.", move=valued.move
        )
    else:
        outlook = say("plan_without_guess", "Play {move}. No guess is needed.", move=valued.move)
    return (
        outlook,
        *_answers(plan, decisions, trump, guessing),
        *(_later_guesses(plan, decisions, trump) if guessing else ()),
        say("plan_otherwise", "After anything else the deal is over, or cannot be saved against best play."),
    )
