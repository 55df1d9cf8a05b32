"""Endings with both players blind, solved exactly: range against range."""
