"""What one server allows, and what its pages start with."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """docs/web.md states these."""

    body_bytes: int = 100_000
    samples: int = 50_000
    time: float = 30  # that a request may ask for, in seconds
    deadline: float = 120  # after which any work is stopped
    memory: float = 1  # for one equilibrium, in GB
    running: int = 64  # requests that compute at once


@dataclass(frozen=True)
class Settings:
    """`host` is the address to listen on, and `names` are further names under which it may be reached."""

    host: str = "127.0.0.1"
    names: tuple[str, ...] = ()
    rules: str = "standard"
    notation: str = "standard"
    limits: Limits = Limits()
