"""Write one of everything that VES Check stores, as today's version stores it. The surveys and jobs are made up.

    python -m tests.support.make_format_fixtures tests/fixtures/format-N

Run it once for each new format, and never again for a released one. The signing key is left out.
"""

import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import shelf
from tests.support.firm import Computer
from tests.support.generated import NOW
from tests.support.handover import OFFICE, PASSWORD
from tests.support.jobs import bori_job, open_jobs
from tests.support.surveys import Office
from vescheck.app import job_files
from vescheck.app.backups.backup import back_up
from vescheck.app.inbox.inbox import Inbox
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.app.publishing import sending
from vescheck.app.publishing.choices import offering_of, ticked
from vescheck.app.snapshots import handover, proposals
from vescheck.app.soundings import example_point
from vescheck.earth.setting import own_setting_id
from vescheck.progress import Progress
from vescheck.reference import records
from vescheck.reference.drilling import Prediction
from vescheck.reference.knowledge import Entry, Issue, KnowledgeBase, Sighting
from vescheck.reference.office import amended_figures
from vescheck.reference.parts import fingerprint


def record_each_kind(library, draft):
    station, other = library.places.station("Kor Road"), library.places.station("VES 6")
    decision = {"type": "decision", "station": station.id, "fact": "layer 3 resistivity", "quantity": "resistivity"}
    decision |= {"supersedes": [station.id, station.rows[0].id], "who": "Office", "date": "2026-12-01", "why": "Test"}
    decision |= {"relies_on": fingerprint(amended_figures(station))}
    draft.put(records.AmendmentBody(value="1700", **decision))
    draft.put(records.WithdrawalBody(why="Test"), draft.put(records.AmendmentBody(value="9", **decision)))
    draft.put(records.MarkBody(marks=["dry"]), other.id)
    draft.put(records.MarkBody(marks=["saline"]), other.id)
    draft.put(records.MergeBody(into=other.id), library.places.station("VES 2").id)
    well = BoreholeForm("Well", "dry", "2026-11-01", station=station.id, log="2 soil; 30 clay", strikes="12")
    record_borehole(library, draft, replace(well, made_from="a-point", predicted=Prediction(verdict="normal")))
    draft.put(records.DeclinedBody(records=["a-record"], what="Mark: Kor Road", made_by="A junior"))
    draft.put(records.PageBody(page=5, found={"layer 3 resistivity": "1658"}), station.id)
    draft.put(records.ConfirmationBody(relies_on="0" * 16), f"{station.id}#layers")
    draft.put(
        records.SettingBody(name="Voltaian sandstones", family="sedimentary rock"),
        own_setting_id("Voltaian sandstones"),
    )
    draft.put(records.DoubtBody(resistivity_ohm_m=1422.9, why="anomalous"), library.places.station("VES 3").id)
    draft.put(records.ConfirmationBody(relies_on=fingerprint(1422.9)), f"{library.places.station('VES 3').id}#doubt")
    where = {"source": other.source.id, "area": other.area.id, "printed_in": "Abstract"}
    draft.put(records.RangeBody(low="800", high="2400", **where))


def confirm_what_is_held(library, draft):
    for flag in library.reference.flags:
        draft.put(records.ConfirmationBody(relies_on=flag.relies_on), flag.id)


def write_what_is_under_way(workspace, folder, scratch):
    """A document in the inbox, a batch that may not have been published, a laptop's work and a published dataset."""
    library, inbox = workspace.open_library(), Inbox(workspace)
    [item], _ = inbox.add([shelf.shelve(scratch / "shelf", [shelf.clean_document(0)])], Progress())
    item = inbox.read(item, library, Progress())
    inbox.store.change(item, origin=item.name)
    sending.Outbox(workspace.home).transaction_ids("firm/production", [[{"create": {"_id": "a"}}]])
    offering = offering_of(library.reference, "firm/production")
    sending.write_ndjson(offering, ticked(offering.choices, ["own"]), folder / "published.ndjson")
    laptop = Computer(scratch / "laptop")
    laptop.drill()
    handover.send_work(laptop.workspace, "A junior", folder / "from-the-field.vessnap")


def main(folder):
    with TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        office = Office(home)
        workspace = office.workspace
        workspace.keys.create(OFFICE, PASSWORD)
        office.add()
        office.record(record_each_kind)
        office.record(confirm_what_is_held)
        base = KnowledgeBase(
            origin="c78nb8ch/production",
            issues=(Issue(id="i1", kind="conflict", status="open", text="Egwi differs."),),
            entries=(Entry(path="notes", title="Notes", markdown="# Notes"),),
            sightings=(Sighting(issue_id="i1", seen_on=NOW.date(), change="first seen"),),
            issues_read_on=NOW.date(),
        )
        parts = office.library.reference.parts
        parts = replace(parts, knowledge_bases={"kbTEST": base})
        proposals.apply(workspace, proposals.propose(workspace, "sign", "", office.library, parts), lambda: PASSWORD)
        library = workspace.open_library()
        stamp, _ = handover.export(
            workspace, library, folder / "office.vessnap", lambda: PASSWORD, surveys=True, knowledge=True
        )
        (folder / "office.pub").write_bytes(stamp.key.to_file())

        jobs = open_jobs(home)
        job_files.export_job(jobs, bori_job(jobs), folder / "bori.vesjob")
        unfiled = jobs.store.unfiled_job()
        [example] = jobs.store.add_points(unfiled, [example_point()])
        sounding_id = jobs.store.point(example).sounding.id
        jobs.store.change_sounding(sounding_id, lambda one: one.locking("depth", 2, 8, 5))
        jobs.interpreted(unfiled)
        workspace.settings.update("reports", {"style": "harvard"})
        write_what_is_under_way(workspace, folder, Path(scratch))
        shutil.rmtree(home / "keys")
        back_up(workspace, folder / "everything.vesbackup", Progress())
        shutil.copytree(home, folder / "home", ignore=shutil.ignore_patterns("*.lock"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
