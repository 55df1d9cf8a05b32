"""Whole contracts played out in compiled code: with open cards, or blind by the network or a search."""
