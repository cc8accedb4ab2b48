"""`vescheck check`."""

from typing import Annotated

import typer

from vescheck.app.workspace import Workspace
from vescheck.reports.answers import answer_blocks
from vescheck.reports.as_json import answer_json
from vescheck.rules.question import Use
from vescheck_desktop.cli.output import AsJson, AsOf, SettingFlag, show, show_json


def check(
    value: Annotated[str, typer.Argument(help="The aquifer layer's inverted resistivity: 2950, '2.95 kΩm'.")],
    station: Annotated[str | None, typer.Option(metavar="NAME", help="Compare with a station.")] = None,
    area: Annotated[str | None, typer.Option(metavar="NAME", help="A town, an LGA, an area or a setting.")] = None,
    at: Annotated[str | None, typer.Option(metavar="LAT,LON", help="A position: degrees, UTM or a belt.")] = None,
    setting: SettingFlag = None,
    top: Annotated[str | None, typer.Option(metavar="METRES", help="The layer's depth to top.")] = None,
    base: Annotated[str | None, typer.Option(metavar="METRES", help="The layer's depth to base.")] = None,
    water_level: Annotated[str | None, typer.Option(metavar="METRES", help="The depth to water.")] = None,
    evidence: Annotated[Use, typer.Option(help="Which evidence to use.")] = "all",
    leave_out: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A station not to count.")] = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Say whether an aquifer resistivity is normal at a station, in a town or an LGA, or at a position."""
    if value.startswith("--"):
        raise typer.BadParameter(f"there is no option {value}.")
    if sum(place is not None for place in (station, area, at)) != 1:
        raise typer.BadParameter("give exactly one of --station, --area and --at.")
    library = Workspace().open_library()
    place = library.places.one_of(station, area, at)
    depths = {"top": top, "base": base, "water_level": water_level}
    answer = library.answer(
        library.question(value, place, setting=setting, as_of=as_of, use=evidence, leave_out=leave_out or (), **depths)
    )
    if as_json:
        show_json(answer_json(answer))
    else:
        show(answer_blocks(answer))
