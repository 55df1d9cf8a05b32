"""Run as a program, this plays one world out, and so leaves the kernels of rollouts in the cache."""

from kiebitz.schnapsen.engine.encoding import encode, encode_moves
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.values.blind import blind_judge

if __name__ == "__main__":
    deal = Deal.shuffled(0)
    view = deal.view()
    blind_judge(view).results(encode([deal.open_cards()]), encode_moves(view.legal_moves(), view.trump))
