"""Positions that are half remembered."""
