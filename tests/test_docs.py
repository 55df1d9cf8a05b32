"""The examples in the README and the docs, run in a scratch folder that holds a copy of data/.

An `sh` block's `kiebitz` lines must succeed. In a `console` block, each command that shows output must print
those lines in that order, with `...` for anything; a block after `<!-- not run -->` is left alone.
"""

import doctest
import io
import re
import shlex
import shutil
from contextlib import redirect_stdout
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    found = re.findall(rf"(<!-- not run -->\n)?```{language}\n(.*?)```", page.read_text(), re.DOTALL)
    return [code.replace("\\\n", "") for skipped, code in found if not skipped]


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    examples = [part.splitlines() for block in blocks(page, "console") for part in block.split("$ ")[1:]]
    return [(line, []) for line in lines if line.startswith("kiebitz ")] + [
        (line, shown) for line, *shown in examples if any(shown)
    ]


def pages_with(examples):
    return pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pages_with(commands)
def test_commands(page, run):
    for line, shown in commands(page):
        output = None
        for stage in line.split(" | "):
            result = run(shlex.split(stage, comments=True)[1:], input=output)
            assert result.exit_code == 0, f"{line}\n{result.stderr}"
            output = result.stdout
        printed = iter(" ".join(text.split()) for text in output.splitlines())
        for expected in filter(None, shown):
            pattern = ".*".join(map(re.escape, " ".join(expected.split()).split("...")))
            assert any(re.fullmatch(pattern, text) for text in printed), f"{expected}\nis not in\n{output}"


@pytest.mark.slow
@pages_with(lambda page: blocks(page, "python"))
def test_python(page):
    names = {}
    for code in blocks(page, "python"):
        if "from schnapsen" in code:
            pytest.importorskip("schnapsen", reason="the extra 'vu' is not installed")
        if code.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs
        else:
            with redirect_stdout(io.StringIO()):
                exec(code, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
