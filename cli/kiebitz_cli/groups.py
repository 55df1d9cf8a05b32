"""A group that imports a command's module only when that command is used."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

from kiebitz_cli.language import add_language_flag


def modules_in(package: str | None, commands: Mapping[str, list[str]]) -> dict[str, str]:
    """From the commands of each module in a package, to the module of each command."""
    return {name: f"{package}.{module}" for module, names in commands.items() for name in names}


class LazyGroup(click.Group):
    """Beside its own commands, it has those of `modules`: each is found under its name in that module."""

    def __init__(self, *names: Any, modules: Mapping[str, str], **settings: Any) -> None:
        super().__init__(*names, **settings)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *self._modules})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._modules:
            self.add_command(getattr(import_module(self._modules[cmd_name]), cmd_name.replace("-", "_")))
            add_language_flag(self.commands[cmd_name])
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if self.get_command(ctx, args[0]) is None:  # click suggests only commands that are loaded
            for name in self._modules:
                self.get_command(ctx, name)
        return super().resolve_command(ctx, args)
