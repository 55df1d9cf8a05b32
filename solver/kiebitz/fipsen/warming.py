"""Run as a program, this plays one contract, and so leaves the kernels of card play in the cache."""

from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import BY_NETWORK, play_contracts, shuffle_packs

if __name__ == "__main__":
    for skills in (None, BY_NETWORK):
        play_contracts(shuffle_packs(1, 0), 0, 2, Rules(), 0, skills=skills)
