"""`python -m spinglass.emulator UF2`: an emulated Pico for other programs to connect to."""

from pathlib import Path

import click

from spinglass import terminal
from spinglass.emulator import EmulatedPico, PortServer
from spinglass.errors import SpinglassError


@click.command()
@click.argument("uf2", type=click.Path(path_type=Path), envvar="PICO_UF2")
@click.option("--blank", is_flag=True, help="Start with no files, instead of with the firmware.")
def main(uf2: Path, blank: bool) -> None:
    """Run UF2 on an emulated RP2040, and print the URL of its serial port."""
    try:
        with PortServer(EmulatedPico(uf2, {} if blank else None)) as server:
            terminal.echo(server.url)
            server.serve_until(lambda: False)
    except SpinglassError as error:
        terminal.error(f"Error: {error}")
        raise SystemExit(error.exit_code) from error


main()
