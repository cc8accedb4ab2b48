"""A firm's computers, which exchange by stick and through the stand-in. None of this is real data."""

from functools import partial

from tests.standin.faults import QUICK
from tests.support.handover import PASSWORD
from tests.support.surveys import Office
from vescheck.app.office import settling
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.app.publishing import sending
from vescheck.app.publishing.choices import ticked
from vescheck.app.publishing.plan import Plan
from vescheck.app.snapshots import handover, proposals, syncing, vetting
from vescheck.snapshot.archive import read_stamp
from vescheck.sync.secrets import PROJECT_TOKEN

PROJECT = "firm"
SALTY_HOLE = BoreholeForm("Clinic", "productive", "2026-06-01", "4.6735, 7.3690", water="contaminated", log="0-9 clay")


class Computer(Office):
    def __init__(self, home, office_name=None, standin=None):
        super().__init__(home)
        self.name = office_name or home.name
        if office_name:
            self.workspace.keys.create(office_name, PASSWORD)
        if standin:
            self.connection = standin.connection(project=PROJECT)
            self.workspace.secrets.set(PROJECT_TOKEN, standin.project_token_text)

    def drill(self, form=SALTY_HOLE):
        return self.record(partial(record_borehole, form=form))

    def decide(self, station, value, fact="layer 4 resistivity"):
        found = next(one for one in settling.facts_of(self.station(station)) if one.name == fact)
        form = settling.AmendmentForm(value=value, who=self.name, why="We checked the figure.", overrules=True)
        return self.record(partial(settling.settle, fact=found, form=form))

    def export(self, folder):
        folder.mkdir(exist_ok=True)
        return handover.export(self.workspace, self.library, folder, lambda: PASSWORD, surveys=True, knowledge=True)[1]

    def send(self, folder):
        folder.mkdir(exist_ok=True)
        return handover.send_work(self.workspace, self.name, folder)[1]

    def proposal(self, path, trusting=True, **options):
        data = path.read_bytes()
        fingerprint = read_stamp(data).key.fingerprint if trusting else None
        return handover.propose_import(self.workspace, data, fingerprint, **options)

    def take(self, path, **options):
        self.apply(self.proposal(path, **options))

    def vet(self, path, declined=()):
        proposal = self.proposal(path, trusting=False)
        if declined:
            proposal = vetting.with_declined(self.workspace, proposal, declined, "The boss", "Not checked")
        self.apply(proposal)
        return proposal

    def apply(self, proposal):
        proposals.apply(self.workspace, proposal, lambda: PASSWORD)
        self.library = self.workspace.open_library()

    def plan(self, *include, connection=None, limits=QUICK):
        prospect = sending.look(self.workspace, self.library, connection or self.connection, limits=limits)
        return Plan(prospect, ticked(prospect.offering.choices, include))

    def publish(self, *include):
        return sending.send(self.workspace, self.plan(*include), limits=QUICK)

    def sync(self):
        self.apply(syncing.propose_sync(self.workspace, self.connection, limits=QUICK))

    def holdings(self):
        """All that two computers must agree on: their stations, boreholes and verdicts."""
        reference = self.library.reference
        stations = {one.id: (one.title, one.source.kind, one.marks, one.doubt) for one in reference.stations.values()}
        questions = [(value, area.name) for area in reference.areas.values() for value in (60, 1500, 9000)]
        verdicts = {
            question: self.check(*question).headline
            for question in questions
            if question[1] in ("Bori", "Newtown", "Oldtown", "Etche")
        }
        return stations, sorted(hole.id for hole in reference.drillings), verdicts
