"""Schnapsen as numbers."""
