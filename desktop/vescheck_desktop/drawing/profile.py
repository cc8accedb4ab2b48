"""A layer model as resistivity against depth."""

from vescheck.reports.pictures import DepthProfile
from vescheck_desktop.drawing.axes import Axis, log_axis
from vescheck_desktop.drawing.chart import Chart, faded


def height_em(_: DepthProfile) -> float:
    return 21


def draw(chart: Chart, profile: DepthProfile) -> None:
    colours = chart.colours
    depths = [0, *profile.bases_m, max(profile.bases_m) * 1.3]
    across = log_axis(profile.resistivities_ohm_m, "Resistivity (Ω·m)", margin=2)
    chart.begin(across, Axis(-0.02 * depths[-1], depths[-1], "Depth (m)", downwards=True))
    if number := profile.aquifer_layer:
        top, base = depths[number - 1], depths[number]
        chart.box((across.low, across.high), (top, base), faded(colours.accent, 0.14))
        on_right = profile.resistivities_ohm_m[number - 1] ** 2 < across.low * across.high
        edge = across.high if on_right else across.low
        chart.text(
            edge, (top + base) / 2, profile.aquifer_term.capitalize(), colours.accent, (on_right, 0.5), bold=True
        )
    steps = [resistivity for resistivity in profile.resistivities_ohm_m for _ in range(2)]
    chart.line(steps, [depth for depth in depths for _ in range(2)][1:-1], colours.text)
    if profile.warning:
        chart.text(across.low, depths[-1], profile.warning, colours.bad, (0, 1), bold=True)
