"""A field that is declared once is a flag, a column, a route's key and a schema's."""

import csv
import io
import json
import re
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from kiebitz.fipsen import rules as fipsen_rules
from kiebitz.fipsen.questions import SCORE
from kiebitz.games import GAMES, game_named
from kiebitz.reading.fields import Field, parse_choice
from kiebitz.schnapsen import rules as schnapsen_rules
from kiebitz_cli.batch import answer
from kiebitz_cli.options import question_options

MOODS = ("calm", "wild")
MOOD = Field.choice("mood", MOODS, fits=partial(parse_choice, choices=MOODS))


@pytest.fixture
def score():
    """`score` with one more field and one more column. Returns the output, and the moods that were asked."""

    def invoke(arguments, text=None):
        moods = []

        def ask(mood, **given):
            moods.append(mood)
            return SCORE.ask(**given)

        question = replace(SCORE, ask=ask, fields=(*SCORE.fields, MOOD), later_columns=("summary",))
        command = click.command("score")(
            question_options(question)(lambda **flags: answer(question, flags, print))
        )
        runner = CliRunner(**{"mix_stderr": False} if hasattr(CliRunner(), "mix_stderr") else {})
        return runner.invoke(command, f"{arguments} --threads 1", input=text, catch_exceptions=False), moods

    return invoke


def test_a_new_field_is_a_flag_and_a_column(score):
    assert score("--contract 3 --tricks 3 --mood wild --json")[1] == ["wild"]
    result, moods = score("--file - --mood wild --json", "contract,tricks,Mood\n3,3,calm\n3,2,\n")
    assert moods == ["calm", "wild"] and "mood" not in (result.stdout + result.stderr).lower()


def test_an_older_column_of_its_name_is_only_copied_and_new_columns_go_last(score):
    text = "contract,tricks,mood,moods\n3,3,Anna and Bert,x\n3,2,calm,y\n"
    result, moods = score("--file - --csv", text)
    assert (result.exit_code, moods) == (0, [None, "calm"])
    assert "'Anna and Bert' in row 1" in result.stderr
    first, _ = csv.DictReader(io.StringIO(result.stdout))
    assert (first["input_mood"], first["moods"]) == ("Anna and Bert", "x")
    assert list(first)[-2:] == ["error_field", "summary"]
    assert (
        json.loads(score("--file - --json", text)[0].stdout.splitlines()[0])["input_mood"] == "Anna and Bert"
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_is_declared_with_a_label(name):
    game = game_named(name)
    assert {field.name for field in game.rule_fields if field.label} - {"rules"} == {
        rule.name for rule in fields(game.Rules)
    }


def test_the_declared_choices_are_those_of_the_rules():
    declared = {f.name: tuple(f.choices) for game in GAMES for f in game_named(game).rule_fields if f.choices}
    assert declared == {
        "rules": tuple(schnapsen_rules.PRESETS),
        "failed_close": schnapsen_rules.FAILED_CLOSE_RULES,
        "first_lead": fipsen_rules.FIRST_LEADS,
        "option_ranking": fipsen_rules.OPTION_RANKINGS,
    }


def test_help_begins_with_the_common_options_and_hides_those_of_solve(run):
    text = run("schnapsen close --help").stdout
    first, *others = re.split(r"\n\n(?=\S.*:\n)", text)[1:]
    assert re.findall(r"^  (--[\w-]+)", first, re.MULTILINE)[:3] == ["--hand", "--trump", "--unseen"]
    assert first.count("\n  --") <= 12 and len(others) > 3
    assert "--opp-hand" not in text and "--opp-hand" in run("schnapsen solve --help").stdout
    assert "--opp-hand: 'J'" in run("schnapsen close --hand 'AS TS KS AH QC' --trump JS --opp-hand J").stderr


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", GAMES)
def test_the_record_in_the_help_of_review_can_be_read(run, name, language):
    def example(language):
        text = run(f"{name} review --help --lang {language}").stdout.partition("Options:")[0]
        return "\n".join(re.findall(r"^    (.*)", text, re.MULTILINE))

    parse = game_named(name).Record.parse
    assert parse(example(language)).deals == parse(example("en")).deals
    assert (example(language) == example("en")) == (language == "en")


def _listed(names):
    return ", ".join(f"`{name}`" for name in names)


def column_table():
    """As docs/input.md has it."""
    lines = []
    for game in map(game_named, GAMES):
        for question in (question for question in game.questions if question.columns):
            writes = _listed(question.columns)
            writes += f"; last {_listed(question.later_columns)}" * bool(question.later_columns)
            lines.append(f"| `{game.name} {question.name}` | {writes} |")
    return "\n".join(lines)


def test_the_manual_lists_the_declared_columns():
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    assert column_table() in manual, f"docs/input.md needs these lines:\n{column_table()}"
