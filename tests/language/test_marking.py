"""No error that a user can meet has English words that bypass the catalogues.

A message is followed back through variables, constants, conditions and sums, and through the parameters of
functions that pass it on to an error. What a call returns is not looked into.
"""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MARKS = {"say", "sayn", "tr", "trc", "trn"}
WORDS = re.compile(r"[A-Za-z]{2} | [A-Za-z]{2}")


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def error_names(trees):
    names = {"KiebitzError", "UsageError", "BadParameter"}
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    while more := {one.name for one in classes if names & set(map(name_of, one.bases))} - names:
        names |= more
    return names | {"within", "reworded"}


def assignments(nodes):
    found = {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                are_pairs = isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple)
                for name, value in (
                    zip(target.elts, node.value.elts, strict=False) if are_pairs else [(target, node.value)]
                ):
                    found.setdefault(getattr(name, "id", None), []).append(value)
    return found


def sources(node, assigned, seen=()):
    """The literals and unassigned names whose text can end up in an expression."""
    match node:
        case ast.Name(id=name) if name in assigned:
            parts, seen = [] if name in seen else assigned[name], (*seen, name)
        case ast.Constant(value=str()) | ast.Name():
            return [node]
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts) | ast.Dict(values=parts):
            pass
        case ast.FormattedValue(value=value) | ast.Subscript(value=value):
            parts = [value]
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            parts = [one, other]
        case ast.Call(func=ast.Attribute(attr="format", value=value)):
            parts = [value]
        case ast.Call(func=ast.Name(id=name), keywords=keywords) if name in MARKS:
            parts = [
                keyword.value
                for keyword in keywords
                if isinstance(keyword.value, ast.Constant | ast.JoinedStr | ast.IfExp)
            ]
        case _:
            return []
    return [source for part in parts for source in sources(part, assigned, seen)]


def unmarked(tree, errors):
    """The line and the text of each English literal that reaches an error."""
    sinks, found = {(name, 0) for name in errors}, set()
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    constants, known = assignments(tree.body), 0
    while known < len(sinks):
        known = len(sinks)
        for function in functions:
            assigned = constants | assignments(ast.walk(function))
            parameters = [one.arg for one in function.args.args if one.arg not in ("self", "cls")]
            calls = [node for node in ast.walk(function) if isinstance(node, ast.Call)]
            messages = [
                one for call in calls for at, one in enumerate(call.args) if (name_of(call.func), at) in sinks
            ]
            for source in (source for message in messages for source in sources(message, assigned)):
                if name_of(source) in parameters:
                    sinks.add((function.name, parameters.index(source.id)))
                elif isinstance(source, ast.Constant) and WORDS.search(source.value):
                    found.add((source.lineno, source.value))
    return sorted(found)


def test_every_error_is_marked():
    files = [file for folder in ("solver", "cli", "web") for file in (ROOT / folder).rglob("*.py")]
    trees = {file.relative_to(ROOT): ast.parse(file.read_text(encoding="utf-8")) for file in files}
    errors = error_names(trees.values())
    found = [
        f"{file}:{line}: {text}" for file, tree in trees.items() for line, text in unmarked(tree, errors)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("body", "is_found"),
    [
        ('raise Bad("no card")', True),
        ('fault = f"{x} is bad" if x else tr("no card"); raise Bad(fault)', True),
        ('fault = tr("no card"); fault += "; try again"; raise Bad(fault)', True),
        ('raise error.within(f"line {x}")', True),
        ("raise Bad(FAULTS[x])", True),
        ('refuse(1, "no card")', True),
        ('raise Bad(tr("{who} is out", who="the opponent"))', True),
        ('refuse("not shown", tr("no card"))', False),
        ('raise Bad(tr("no card") + f": {x}", "the field")', False),
        ('raise TypeError("no card")', False),
    ],
)
def test_the_search_follows_a_message(body, is_found):
    tree = ast.parse(
        'class Bad(KiebitzError): pass\nFAULTS = {1: "no card"}\n'
        f"def check(x): {body}\ndef refuse(code, fault): raise Bad(fault)"
    )
    assert bool(unmarked(tree, error_names([tree]))) == is_found


def test_no_message_is_marked_inside_an_f_string():
    """Babel does not find it there on Python 3.11, so no catalogue would list it."""
    hidden = [
        f"{file.name}:{call.lineno}"
        for folder in ("solver", "cli", "web")
        for file in (ROOT / folder).rglob("*.py")
        for text in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call)
        and name_of(call.func) in MARKS
        and isinstance(call.args[0], ast.Constant)
    ]
    assert not hidden
