"""Draws a plate of any kind. Any thread may call it."""

from threading import Lock

from vescheck.progress import Progress
from vescheck.reports.jobs.plates.contours import ContourMap
from vescheck.reports.jobs.plates.log import BoreholeLog
from vescheck.reports.jobs.plates.maps import LocationMap, SiteMap
from vescheck.reports.jobs.plates.pseudosection import Pseudosection
from vescheck.reports.jobs.plates.section import GeoelectricSection
from vescheck.reports.pictures import Plate
from vescheck_desktop.drawing.plates import contour_map, location_map, log, pseudosection, section, site_map
from vescheck_desktop.drawing.plates.sheet import Drawn, Sheet

_ONE_AT_A_TIME = Lock()
"""matplotlib's fonts and caches are not safe to share between threads."""


def draw(plate: Plate, width: float, height: float, pixels_per_point: float, progress: Progress | None = None) -> Drawn:
    """`width` and `height` are in points. A wide map may be less high, and a plate with long labels higher."""
    with _ONE_AT_A_TIME:
        if progress:
            progress.check()
        sheet = Sheet(width, height)
        return sheet.drawn(_draw_on(sheet, plate), pixels_per_point)


def _draw_on(sheet: Sheet, plate: Plate) -> float:
    """Returns the bottom of what was drawn."""
    match plate:
        case GeoelectricSection():
            return section.draw(sheet, plate)
        case Pseudosection():
            return pseudosection.draw(sheet, plate)
        case BoreholeLog():
            return log.draw(sheet, plate)
        case SiteMap():
            return site_map.draw(sheet, plate)
        case ContourMap():
            return contour_map.draw(sheet, plate)
    assert isinstance(plate, LocationMap)
    return location_map.draw(sheet, plate)
