"""The user's shell: what it leaves to us on Windows, and commands to suggest that it can take."""

import os
import re
import shlex
import sys
from collections.abc import Iterable
from glob import glob
from importlib.util import find_spec

ON_WINDOWS = sys.platform == "win32"


def expanded(arguments: Iterable[str]) -> list[str]:
    """Windows' shells leave `~`, variables and `*` to the program. A `?` is a forgotten card or count, and stays."""
    if not ON_WINDOWS:
        return list(arguments)
    words = (os.path.expandvars(os.path.expanduser(word)) for word in arguments)
    return [
        found for word in words for found in ("*" in word and sorted(glob(word, recursive=True))) or [word]
    ]


def shell_word(value: object) -> str:
    """One word of a suggested command. cmd.exe keeps single quotes, and PowerShell takes double ones too."""
    text = str(value)
    if not ON_WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w./:\\-]+", text) else '"{}"'.format(text.replace('"', '""'))


def install_command(extra: str) -> str:
    """Installs an extra's packages into this environment, by their own names, since Kiebitz is on no index."""
    from importlib.metadata import requires

    wanted = [line.partition(";") for line in requires("kiebitz") or ()]
    packages = [
        shell_word(name.strip()) for name, _, marker in wanted if re.search(f"[\"']{extra}[\"']", marker)
    ]
    python = shell_word(sys.executable)
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return " ".join([installer, *packages])
