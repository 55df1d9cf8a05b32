"""The trainer of the Schnapsen network, for a GPU. It needs torch and cupy, or without a GPU torch and g++.

A critic that sees both hands learns each move's value by Retrace (Munos et al., 2016). The player, which sees one
hand, is fitted to the critic's values, so its scores are expected results, and it plays by exp(score / temperature).
The fixed point of that is the quantal response equilibrium. A *wide* player is dense and sees the history. A *small*
one is the network that Kiebitz ships.
"""
