"""Who answers for the report, and what its verdicts were computed from."""

from collections.abc import Iterator

from vescheck.reports.answers import edition_in_words
from vescheck.reports.document import Block
from vescheck.reports.jobs.chapters.for_client import for_client
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import facts
from vescheck.rules.policy import RULES_VERSION
from vescheck.wording import day

_BLANK = "_" * 40


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    firm, edition = material.firm, material.edition
    basis = [
        f"Verdicts were computed by VES Check on {day(material.today)}, with rules version {RULES_VERSION}.",
        f"{edition_in_words(edition)}.",
        *map(for_client, edition.notices),
    ]
    yield from prose
    yield from facts(
        ("Prepared by", ", ".join(filter(None, [firm.signatory, firm.role])) or _BLANK),
        ("Firm", firm.name),
        ("Registration number", firm.registration or _BLANK),
        ("Signature and date", "\n\n"),
        ("Basis", " ".join(basis)),
    )
