"""Former home of `instinct`."""

from kiebitz.schnapsen.policy.instinct import *  # noqa: F403
