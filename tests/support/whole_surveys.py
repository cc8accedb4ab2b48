"""Jobs of several soundings. Every position, elevation, client and hazard here is made up."""

import random
from datetime import date

from tests.support.jobs import FIRM
from vescheck.app.intake.arrivals import arrivals_in
from vescheck.app.report import Letterhead
from vescheck.earth.layers import LayerModel
from vescheck.earth.position import METRES_PER_DEGREE, Location
from vescheck.files.sheets.read import read_file
from vescheck.jobs.model import Point
from vescheck.jobs.soundings import JobSounding
from vescheck.soundings.forward import Spread
from vescheck.soundings.sounding import Reading, Sounding
from vescheck.wording import natural_key

ADO_EKITI, YENAGOA = (7.6405, 5.2510), (4.9300, 6.2750)
AB2_M = (1, 1.5, 2, 3, 4.5, 7, 10, 15, 20, 30, 45, 70, 100, 150, 200, 300)
DELTA_EARTHS = (
    LayerModel((90, 22, 640, 25), (1.2, 6, 32)),
    LayerModel((120, 28, 410, 19), (1.0, 9, 18)),
    LayerModel((70, 18, 880, 40), (1.5, 5, 45)),
)


def grid_position(index, origin=ADO_EKITI, across=5, step_m=45):
    """Latitude, longitude and elevation of a peg in slightly crooked rows that run east."""
    row, column = divmod(index, across)
    wobble = random.Random(index)
    north_m, east_m = row * step_m * 1.3 + wobble.uniform(-6, 6), column * step_m + wobble.uniform(-6, 6)
    latitude, longitude = origin[0] + north_m / METRES_PER_DEGREE, origin[1] + east_m / METRES_PER_DEGREE
    return round(latitude, 6), round(longitude, 6), round(402 + 1.4 * column - 2.1 * row + wobble.uniform(-1, 1), 1)


def basiri_sheets(shared):
    return sorted((shared / "field-data" / "basiri").glob("*.DAT"), key=lambda path: natural_key(path.stem))


def basiri_job(jobs, shared):
    """The 15 real soundings over basement rock, unranked, with nothing accepted or fitted yet."""
    job_id = _add_job(jobs, "Basiri quarters", "Ado-Ekiti")
    points = []
    for index, path in enumerate(basiri_sheets(shared)):
        latitude, longitude, elevation_m = grid_position(index)
        [point] = arrivals_in(read_file(path), path.stem).points
        points.append(point.model_copy(update={"location": Location(latitude, longitude), "elevation_m": elevation_m}))
    jobs.store.add_points(job_id, points)
    return job_id


def yenagoa_job(jobs, points=3):
    """Soundings computed from sand between clays, unranked, with nothing accepted or fitted yet."""
    job_id = _add_job(jobs, "Health centre, Yenagoa", "Yenagoa")
    jobs.store.add_points(job_id, [delta_point(index, across=max(3, round(points**0.5))) for index in range(points)])
    return job_id


def delta_point(index, across=3):
    noise, earth = random.Random(index), DELTA_EARTHS[index % len(DELTA_EARTHS)]
    readings = tuple(
        Reading(ab2_m, None, round(value * noise.gauss(1, 0.02), 1))
        for ab2_m, value in zip(AB2_M, curve_of(earth), strict=True)
    )
    latitude, longitude, elevation_m = grid_position(index, YENAGOA, across)
    sounding = JobSounding(measured=Sounding(None, "schlumberger", readings), water_level="4")
    where = {"location": Location(latitude, longitude), "elevation_m": round(8 + (elevation_m - 402) / 10, 1)}
    return Point(name=f"VES {index + 1}", soundings=(sounding,), **where)


def curve_of(earth):
    return Spread(AB2_M, [0] * len(AB2_M)).curve(earth)


def _add_job(jobs, site, place):
    Letterhead(jobs.workspace).firm = FIRM
    details = {"client": "Example Water Trust", "surveyor": "B. Sample", "surveyed_on": date(2026, 11, 24)}
    return jobs.store.add_job(site, place=place, reference="EG/2026/052", unranked=True, **details)
