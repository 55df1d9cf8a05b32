"""Values as the file holds them: times, digests, and JSON whose sentences belong to no language."""

import hashlib
import json
import zlib
from datetime import UTC, datetime, timedelta
from typing import Any

from kiebitz.language import sentences


class Damaged(Exception):
    """The file holds something that Kiebitz did not write. A transaction turns this into a `StorageError`."""


def timestamp(later: timedelta = timedelta()) -> str:
    """Now, or so much later, as text that sorts by time."""
    return (datetime.now(UTC) + later).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def digest(*values: object) -> str:
    return hashlib.blake2b(json.dumps(values, default=repr).encode(), digest_size=12).hexdigest()


def packed(value: Any) -> bytes:
    """JSON, compressed. zlib's own checksum shows any damage to it."""
    return zlib.compress(sentences.dumps(value).encode())


def inflated(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob)
    except (zlib.error, TypeError) as error:
        raise Damaged from error


def unpacked(blob: bytes) -> Any:
    """What was `packed`, with its sentences in the language that is spoken now."""
    return sentences.loads(inflated(blob))
