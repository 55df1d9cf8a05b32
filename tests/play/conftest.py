import sys

import pytest

BOTS = """
import os, random, time
import numpy as np


class Dice:
    def choose(self, view, rng):
        moves = list(set(view.legal_actions()))  # in the order of this process's hash seed
        return random.choice(moves) if np.random.random() < 0.5 else moves[0]


class First:
    def choose(self, view, rng):
        print("thinking aloud")
        os.write(1, b"and below Python")
        return view.legal_actions()[0]


class Hang:
    def choose(self, view, rng):
        time.sleep(1e6)


class Die(First):
    def choose(self, view, rng):
        return os._exit(3) if view.hand[0] == "KS" else view.legal_actions()[0]


class DieAtBirth(First):
    def __init__(self):
        os.abort()
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    """The file of some guests, which also lies in the current folder as the module `guests`."""
    (tmp_path / "guests.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path / "guests.py"
