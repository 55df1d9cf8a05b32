"""Fipsen deals into rows. A deal's rows depend only on the study's settings and its number."""

from collections.abc import Iterator

from kiebitz.compute.stopping import checkpoint
from kiebitz.compute.work import subseed
from kiebitz.fipsen.game.codes import SKAT, SPARE
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.pack import cards_of
from kiebitz.fipsen.play.transcript import Step, steps_of
from kiebitz.fipsen.selfplay import dealt_fips, play_noted, shuffle_packs
from kiebitz.results import Json
from kiebitz.study.fipsen.experiments import CONTRACT_NAMES, Block, bid_block, replays, result_of, trials
from kiebitz.study.fipsen.hands import text_of
from kiebitz.study.fipsen.valuing import choices
from kiebitz.study.settings import Settings

ANALYSED = 400  # of so many deals, the first has all its choices analysed


def shuffled_block(settings: Settings, deals: range) -> Block:
    """The block in which some deals lie. It is always shuffled whole."""
    size = settings.sizes.chunk
    first = deals.start - deals.start % size
    seed = subseed(settings.seed, "block", first)
    return Block(
        shuffle_packs(size, seed), first, range(deals.start - first, deals.stop - first), settings, seed
    )


def play(settings: Settings, deals: range) -> dict[str, list[Json]]:
    """The rows of some deals of one block."""
    block = shuffled_block(settings, deals)
    auctions = bid_block(block, settings.rules, noting=True)
    outcomes, plays = play_noted(block.packs, block.wanted(auctions), settings.rules, block.seed, block.skill)
    outcomes = outcomes._replace(bid=auctions.bids.copy())
    dealt_fips(block.packs[: block.rows.stop], outcomes)
    tables: dict[str, list[Json]] = {"deals": [], "decisions": []}
    for row in block.rows:
        steps = list(steps_of(block.packs, auctions, outcomes, plays, row))
        whole = _deal_row(block.packs[row].tolist(), steps) | result_of(outcomes, row)
        whole["contract"] = CONTRACT_NAMES.get(outcomes.played[row])
        whole["durch_wins"] = None if plays.durch_wins[row] < 0 else bool(plays.durch_wins[row])
        rows = {"deals": [whole]}
        if settings.by_network:
            rows["moves"] = list(_analysed(block, row, steps)) if (block.first + row) % ANALYSED == 0 else []
            rows["decisions"] = _with_history(steps, rows["moves"])
        else:  # the table players' contract says whether they take the skat
            rows["decisions"] = _decision_rows([step for step in steps if step.phase != "skat"])
        for name, own in rows.items():
            tables.setdefault(name, []).extend({"deal": block.first + row, **one} for one in own)
    return tables | {"trials": trials(block), "replays": replays(block, auctions, outcomes)}


def _calls(steps: list[Step]) -> list[str]:
    return [f"{step.seat + 1}:{step.action}" for step in steps if step.phase == "auction"]


def _deal_row(hands: list[int], steps: list[Step]) -> Json:
    whole: Json = {f"hand_{seat + 1}": text_of(hands[seat]) for seat in range(4)}
    whole |= {
        "skat": text_of(hands[SKAT]),
        "spare": text_of(hands[SPARE]),
        "auction": ", ".join(_calls(steps)),
    }
    whole["plays"] = " ".join(step.action for step in steps if step.phase == "play")
    actions = {step.phase: step.action for step in steps}
    if "trumps" in actions:
        whole |= {"trump": actions["trumps"][0], "discard": actions.get("discard", "")}
    return whole


def _decision_rows(steps: list[Step]) -> list[Json]:
    return [
        {"decision": number, "seat": seat + 1, "phase": phase, "trick": trick}
        | {"hand": text_of(hand), "choice": action}
        for number, (seat, phase, trick, hand, action) in enumerate(steps, 1)
    ]


def _with_history(steps: list[Step], moves: list[Json]) -> list[Json]:
    """The decisions, each with the calls and cards before it."""
    analysed, rows, calls, cards = (
        {move["decision"] for move in moves},
        _decision_rows(steps),
        _calls(steps),
        "",
    )
    for before, row in enumerate(rows):
        row |= {"calls_so_far": ", ".join(calls[:before]), "plays_so_far": cards}
        row["analysed"] = row["decision"] in analysed
        if row["phase"] == "play":
            cards = f"{cards} {row['choice']}".lstrip()
    return rows


def _analysed(block: Block, row: int, steps: list[Step]) -> Iterator[Json]:
    """Each action is picked on some worlds and judged on others."""
    pack = tuple(card for cards in block.packs[row].tolist() for card in cards_of(cards))
    deal = Deal.from_pack(pack, block.settings.rules)
    for number, step in enumerate(steps, 1):
        checkpoint()
        view = deal.view(step.seat + 1)
        if len(legal := view.legal_actions()) > 1:
            opponents = block.settings.opponents.seen_from(view.seat, row % 4 + 1)
            picks, values = (
                choices(view, opponents, subseed(block.seed, use, row, number)) for use in ("pick", "judge")
            )
            for action in legal:
                if action in picks and action in values:
                    figures = {key: getattr(values[action], key) for key in ("value", "ci95", "make")}
                    yield {"decision": number, "move": action, "pick": picks[action].value} | figures
        deal = deal.apply(step.action)
