"""`--help` in groups: first the options that have no heading, then a command's own groups, then the shared ones."""

from functools import partial
from textwrap import indent
from typing import Any

import click

from kiebitz.language import tr
from kiebitz.reading.fields import LAST_GROUPS, OUTPUT


class GroupedOption(click.Option):
    """An option under the heading `group`. None keeps it out of sight."""

    def __init__(self, *names: Any, group: str | None = "", **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.group, self.hidden = group, group is None


class GroupedCommand(click.Command):
    """Help is English. Only an `example` of what to type follows it in the user's language."""

    def __init__(self, *names: Any, example: str = "", **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.example = example

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        if self.example:
            formatter.write(f"\n{indent(tr(self.example), '    ')}\n")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                heading = (
                    OUTPUT if {"--help", "--lang"} & {*parameter.opts} else getattr(parameter, "group", "")
                )
                groups.setdefault(heading, []).append(record)
        for heading in (*(own for own in groups if own not in LAST_GROUPS), *LAST_GROUPS):
            if groups.get(heading):
                with formatter.section(heading or "Options"):
                    formatter.write_dl(groups[heading], col_max=24)


command = partial(click.command, cls=GroupedCommand)
option = partial(click.option, cls=GroupedOption)
