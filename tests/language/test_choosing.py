"""The command line's language: the flag, else the variable, else the system's."""

import click
import pytest

from kiebitz_cli.language import language_for
from kiebitz_cli.main import kiebitz

GERMAN_SYSTEM = {"LANG": "de_AT.UTF-8"}


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("line", "environment", "language"),
    [
        ("games list", {"LANG": "C.UTF-8"}, "en"),
        ("games list", GERMAN_SYSTEM, "de"),
        ("games list", {"LANG": "fr_FR.UTF-8"}, "en"),
        ("games list", {"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:de:en"}, "de"),
        ("games list", GERMAN_SYSTEM | {"LC_MESSAGES": "en_GB"}, "en"),
        ("games list", GERMAN_SYSTEM | {"LANGUAGE": "en"}, "en"),
        ("games list", GERMAN_SYSTEM | {"LC_ALL": "C", "LANGUAGE": "de"}, "en"),
        ("games list", GERMAN_SYSTEM | {"KIEBITZ_LANG": "en"}, "en"),
        ("games list", GERMAN_SYSTEM | {"KIEBITZ_LANG": ""}, "de"),
        ("games list --json", GERMAN_SYSTEM, "en"),
        ("games list --csv", GERMAN_SYSTEM, "en"),
        ("games list --json", {"KIEBITZ_LANG": "de"}, "de"),
        ("games list --csv --lang=de", {}, "de"),
        ("--lang de-AT games list", {"KIEBITZ_LANG": "en"}, "de"),
        ("--lang de games list --lang EN", GERMAN_SYSTEM, "en"),
        ("games import -- --lang de", {"LANG": "C"}, "en"),
    ],
)
def test_the_language_is_chosen_in_order(monkeypatch, line, environment, language):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert language_for(line.split()) == language


def test_every_command_takes_the_flag():
    def check(command):
        assert ["--lang"] in [parameter.opts for parameter in command.params], command.name
        if isinstance(command, click.Group):
            context = click.Context(command)
            for name in command.list_commands(context):
                check(command.get_command(context, name))

    check(kiebitz)


@pytest.mark.parametrize(
    "line", ["--lang de games list --jsno", "games --lang de list --jsno", "games list --jsno --lang de"]
)
def test_usage_errors_are_translated_wherever_the_flag_stands(run, line):
    result = run(line)
    assert result.exit_code == 2
    assert "Fehler: Die Option" in result.stderr and "Hilfe gibt es mit" in result.stderr
    assert "Error: No such option" in run("games list --jsno --lang en").stderr


def test_an_unknown_language_is_refused_unless_the_flag_overrules_it(run):
    assert "--lang: 'tlh' is not a language of Kiebitz; use en" in run("games list --lang tlh").stderr
    unknown = {"KIEBITZ_LANG": "tlh"}
    assert "KIEBITZ_LANG: 'tlh' is not" in run("games list", env=unknown).stderr
    assert run("games list --lang en", env=unknown).exit_code == 0
    assert run("--lang en games list", env=unknown).exit_code == 0
