"""The Schnapsen players by name."""

from functools import partial
from importlib.util import find_spec
from typing import Any, NoReturn

from kiebitz.errors import KiebitzError, quoted
from kiebitz.language import tr
from kiebitz.play.roster import PlayerSpec, Roster, name_of
from kiebitz.reading.shell import install_command

ROSTER = Roster(
    {
        "random": ("kiebitz.schnapsen.players.simple:RandomPlayer", {}),
        "heuristic": ("kiebitz.schnapsen.players.simple:HeuristicPlayer", {}),
        "determinization": ("kiebitz.schnapsen.players.expert:DeterminizationPlayer", {}),
        "expert": ("kiebitz.schnapsen.players.expert:Expert", {}),
        "network": ("kiebitz.schnapsen.players.network:NetworkPlayer", {}),
        "advice": ("kiebitz.schnapsen.players.master:AdvicePlayer", {}),
        "master": ("kiebitz.schnapsen.players.master:Master", {}),
        "vu-rand": ("schnapsen.bots.rand:RandBot", {}),
        "vu-rdeep": ("schnapsen.bots.rdeep:RdeepBot", {"num_samples": 16, "depth": 4}),
    }
)


def is_vu_bot(player: object) -> bool:
    return any(
        kind.__module__ == "schnapsen.game" and kind.__name__ == "Bot" for kind in type(player).__mro__
    )


def make_player(spec: PlayerSpec, seed: int = 0) -> Any:
    """A player from its name and arguments, or from a class or factory.

    A constructor that takes `rand` or `rng`, as the VU engine's bots do, gets a generator with this seed.
    """
    if (ROSTER.path_of(spec) or "").startswith("schnapsen.bots.") and find_spec("schnapsen") is None:
        fault = tr(
            "the vu bots need the extra 'vu'; install it with: {command}", command=install_command("vu")
        )
        raise KiebitzError(fault, code="missing_extra")
    player, name = ROSTER.make(spec, seed), quoted(name_of(spec))
    if callable(getattr(player, "choose", None)):
        return player
    if not is_vu_bot(player):
        raise KiebitzError(
            tr("{name} is no player: {fault}", name=name, fault=_what_it_lacks(player)), code="not_a_player"
        )
    vars(player).setdefault("choose", partial(_refuse_view, name))
    return player


def _what_it_lacks(player: object) -> str:
    if not callable(getattr(player, "get_move", None)):
        return tr("it needs choose(view, rng), or must be a Bot of the VU engine")
    bases = [kind for kind in type(player).__mro__ if kind.__name__ == "Bot"]
    fault = tr("it has get_move, but does not derive from Bot")
    if bases:
        fault = tr(
            "its Bot comes from the module {module!r}, and is not the installed one",
            module=bases[-1].__module__,
        )
    return tr(
        "{fault}. Games are played in the installed VU engine, so write 'from schnapsen.game import Bot'",
        fault=fault,
    )


def _refuse_view(name: str, view: object, rng: object = None) -> NoReturn:
    raise KiebitzError(
        tr(
            "{name} is a bot of the VU engine, which chooses only inside that engine and not from a "
            "view; let it play in arena, or in that engine against kiebitz.schnapsen.vu.KiebitzBot",
            name=name,
        ),
        code="needs_vu_engine",
    )
