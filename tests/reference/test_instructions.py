import pytest

from vescheck.reference.knowledge import Instruction

CURRENT = {"schemaVersion": 2, "scopeDocuments": [{"documentId": "doc-1"}]}


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({}, None),
        ({"schemaVersion": 1}, "it was written in an older form"),
        ({"scopeDocuments": None}, "it is tied to no document"),
    ],
)
def test_an_instruction_that_the_service_ignores_has_no_effect(changes, why):
    instruction = Instruction(id="1", statement="Use Table 2.", active=True, raw=CURRENT | changes)
    assert (instruction.why_idle, instruction.has_effect) == (why, why is None)
