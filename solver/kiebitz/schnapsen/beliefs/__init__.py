"""Ranges over the unseen hands, and worlds drawn from them."""
