"""Reading text files however they were saved, and writing files without ever leaving half of one."""

import codecs
import os
import secrets
import sys
from contextlib import nullcontext
from pathlib import Path

from kiebitz.errors import InvalidText, KiebitzError, LimitExceeded, cause_of
from kiebitz.language import tr, tr_later

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": tr_later("a workbook or an archive"),
    b"\xd0\xcf\x11\xe0": tr_later("an old or encrypted workbook"),
    b"\x1f\x8b": tr_later("gzip"),
}


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # The bytes of ä, ö and ü on an old Mac are rare letters on Windows, and the other way round.
        on_mac, on_windows = (sum(map(data.count, umlauts)) for umlauts in (b"\x8a\x9a\x9f", b"\xe4\xf6\xfc"))
        return "mac-roman" if on_mac > on_windows else "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16, UTF-32, Windows-1252 or Mac Roman, with every line end as a newline."""
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise InvalidText(
                tr("the file is {kind}, not text; save it as CSV or plain text", kind=tr(kind)),
                code="not_text",
            )
    text = data.decode(_encoding_of(data), errors="replace").lstrip("\ufeff").rstrip("\x1a\x00")
    if "\x00" in text:
        raise InvalidText(
            tr("the file holds binary data, not text; save it as CSV or plain text"), code="not_text"
        )
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: str | os.PathLike[str], max_bytes: int) -> bytes:
    """The bytes of a file, or of standard input for "-". A file over `max_bytes` is refused."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        message = tr("cannot read {file!r}: {cause}", file=str(path), cause=cause_of(error))
        raise KiebitzError(message, code="cannot_read", word=str(path)) from None
    if len(data) > max_bytes:
        message = tr("{file!r} is over the limit of {limit:,} bytes", file=str(path), limit=max_bytes)
        raise LimitExceeded(message, limit=max_bytes)
    return data


def read_text(path: str | os.PathLike[str], max_bytes: int) -> str:
    """The text of a file, as `read_bytes` and `decode` give it."""
    return decode(read_bytes(path, max_bytes))


def _rename_to_new(part: Path, target: Path) -> None:
    try:
        os.link(part, target)
    except OSError:  # it exists, or the file system has no hard links
        target.touch(exist_ok=False)
        os.replace(part, target)


def _replace(part: Path, target: Path) -> None:
    """Windows replaces no file that another program has open. The work is then saved beside it."""
    try:
        os.replace(part, target)
    except PermissionError:
        other = target.with_stem(f"{target.stem}-{secrets.token_hex(2)}")
        _rename_to_new(part, other)
        message = tr(
            "cannot replace {file!r}, which may be open in another program; saved as {other!r} instead",
            file=str(target),
            other=str(other),
        )
        raise KiebitzError(message, code="cannot_write", saved=str(other)) from None


def write_atomically(path: str | os.PathLike[str], data: bytes, *, replace: bool = True) -> None:
    """Write `data`, whole or not at all. A kill can leave a hidden `.part` file beside the file.

    Without `replace`, a file that exists is an error, even if it appears at the last moment.
    """
    target = Path(os.path.realpath(path))
    part = target.parent / f".{target.name}.{secrets.token_hex(4)}.part"
    try:
        if target.exists() and not target.is_file():  # a device or a pipe cannot be replaced
            target.write_bytes(data)
            return
        try:
            with open(part, "xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            (_replace if replace else _rename_to_new)(part, target)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise KiebitzError(
            tr("cannot write {file!r}: {cause}", file=str(path), cause=cause_of(error)), code="cannot_write"
        ) from None


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse, before long work starts, a file that could not be written after it."""
    folder = Path(os.path.realpath(path)).parent
    if os.path.isdir(path):
        raise KiebitzError(tr("cannot write {file!r}: it is a folder", file=str(path)), code="cannot_write")
    if not folder.is_dir() or not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise KiebitzError(
            tr("cannot write {file!r}: its folder does not exist, or it is read-only", file=str(path)),
            code="cannot_write",
        )
    try:
        if os.path.isfile(path):
            open(path, "r+b").close()
    except OSError:
        message = tr("cannot write {file!r}: it is open in another program; close it there", file=str(path))
        raise KiebitzError(message, code="cannot_write") from None
