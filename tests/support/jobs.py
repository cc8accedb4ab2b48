"""A Bori job and an Etche job. The firm, the clients and every field value are made up."""

from datetime import UTC, date, datetime

from vescheck.app.jobs import Jobs
from vescheck.app.report import Letterhead
from vescheck.app.workspace import Workspace
from vescheck.jobs.soundings import AquiferChoice, JobSounding
from vescheck.jobs.typed import parse_distance
from vescheck.parsing.positions import parse_location
from vescheck.reports.jobs.firm import Firm
from vescheck.soundings.model import InversionSettings
from vescheck.soundings.sounding import Reading, Sounding

NOW = datetime(2026, 12, 1, 9, 30, tzinfo=UTC)
FIRM = Firm(
    name="Example Geoservices Ltd",
    address="1 Sample Road, Port Harcourt, Rivers State",
    phone="+234 000 000 0000",
    email="office@example.com",
    signatory="A. N. Example",
    role="Consultant hydrogeologist",
    registration="REG-0000",
)
_CLEAR = {
    "borehole": "180",
    "dug_well": "65",
    "other_well": ">100",
    "septic": "42",
    "latrine": "55",
    "flooding": ">500",
    "stream": "310",
    "building": "14",
    "dump": ">1000",
    "burial": "1400",
    "coast": ">1000",
    "pipeline": "850",
    "wellhead": ">1000",
    "spill": ">1000",
    "refinery": ">1000",
    "filling_station": "420",
    "creek": ">1000",
}
_READINGS = (
    *((1, 0.25, 402), (1.5, 0.25, 371), (2, 0.25, 338), (3, 0.25, 262), (4, 0.25, 224), (6, 0.25, 197)),
    *((8, 1, 214), (10, 1, 236), (15, 1, 331), (20, 1, 640), (25, 1, 497), (30, 1, 566), (40, 5, 712)),
    *((50, 5, 818), (70, 5, 1015), (100, 5, 1204), (150, 10, 1432), (200, 10, 1541)),
)


def open_jobs(home, now=lambda: NOW):
    workspace = Workspace(home, now)
    return Jobs(workspace, workspace.open_library())


def job_sounding(**fields):
    """Three layers, with one bad reading left out and the last layer as the aquifer."""
    measured = Sounding("VES 1", "schlumberger", tuple(Reading(*reading) for reading in _READINGS))
    settings = InversionSettings(left_out=frozenset({9}), layer_count=3)
    return JobSounding(**{"measured": measured, "settings": settings, "aquifer": AquiferChoice(3, 3)} | fields)


def add_point(jobs, job_id, name, position=None, *, datum="WGS 84", hazards=(), checks=(), **fields):
    distances = {key: parse_distance(typed) for key, typed in dict(hazards).items() if typed}
    location = parse_location(position or "", datum)
    point_id = jobs.store.add_point(job_id, name, location=location, hazards=distances, **fields)
    for value, place in checks:
        jobs.save_check(point_id, jobs.library.question(value, place))
    return point_id


def bori_job(jobs):
    Letterhead(jobs.workspace).firm = FIRM
    job_id = jobs.store.add_job(
        "Community school, Bori",
        client="Example Water Trust",
        reference="EG/2026/041",
        surveyor="B. Sample",
        surveyed_on=date(2026, 11, 24),
        notes="The borehole is to supply the school and its staff quarters. The ground was dry on the day.",
    )
    plan = {"decision": "drill", "target_top_m": 30, "target_base_m": 60, "total_depth_m": 62, "seal_base_m": 6}
    add_point(
        *(jobs, job_id, "VES 1", "4.67720, 7.36210"),
        elevation_m=18,
        accuracy_m=3,
        hazards=_CLEAR,
        soundings=[job_sounding()],
        notes="North-east corner of the playing field.",
        recommendation=plan
        | {"screen_top_m": 48, "screen_base_m": 60, "lithology": "Medium to coarse sand under clay"},
    )
    jobs.interpreted(job_id)
    add_point(
        *(jobs, job_id, "VES 2", "4.67790, 7.36120"),
        elevation_m=17.5,
        accuracy_m=4,
        hazards=_CLEAR | {"septic": "35", "spill": "", "refinery": ""},
        checks=[(3100, "BMGS")],
        recommendation=plan | {"remarks": "Second choice: a rig would have to cross the football pitch."},
    )
    add_point(
        *(jobs, job_id, "VES 3", "4.67610, 7.36330"),
        accuracy_m=5,
        hazards={"septic": "12", "building": "6", "dump": ">300", "pipeline": "90"},
        checks=[(45, "Bori")],
        recommendation={"decision": "reject", "remarks": "The reading is low, and the latrine block is too close."},
    )
    return job_id


def etche_job(jobs):
    Letterhead(jobs.workspace).firm = FIRM
    job_id = jobs.store.add_job("Health centre, Etche", client="Example Clinics", surveyed_on=date(2026, 11, 27))
    add_point(
        *(jobs, job_id, "Front yard", "32N 284500 552300"),
        elevation_m=31,
        accuracy_m=3,
        hazards=_CLEAR | {"burial": "600"},
        checks=[(3900, "Egwi")],
        recommendation={"decision": "drill", "target_top_m": 40, "total_depth_m": 70, "lithology": "Coarse sand"},
    )
    add_point(jobs, job_id, "Behind the ward", "32N 284590 552240", accuracy_m=6, checks=[(300, "Etche")])
    add_point(jobs, job_id, "Old survey peg", "32N 284620 552110", datum="Minna", recommendation={"decision": "reject"})
    return job_id
