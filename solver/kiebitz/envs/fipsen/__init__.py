"""Fipsen as numbers."""
