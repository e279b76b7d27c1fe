"""Options that several subcommands share."""

import math
from typing import Any

import click


class Seconds(click.FloatRange):
    def __init__(self) -> None:
        super().__init__(min=0)

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        seconds: float = super().convert(value, param, ctx)
        if math.isnan(seconds):  # which no comparison puts out of range
            self.fail(f"{value} is not a number.", param, ctx)
        return seconds


port_option = click.option(
    "--port",
    envvar="SPINGLASS_PORT",
    show_envvar=True,
    metavar="PORT",
    help="A serial port, or a URL such as socket://localhost:PORT. Default: the one Pico attached.",
)
