from pathlib import Path

import pytest

from tests.standin.faults import CASES, FAULTS
from vescheck.errors import VesCheckError
from vescheck.sync.dataset import fetch_dataset


@pytest.mark.parametrize(("fault", "door"), CASES, ids=str)
def test_each_fault_gives_no_documents_and_one_line_that_names_the_cause(standin, fault, door):
    connection = fault.arrange(standin, door)
    standin.quirks.sse = fault.name == "cut-mid-page"
    with pytest.raises(VesCheckError) as caught:
        fetch_dataset(connection, standin.token, limits=fault.limits)
    message = str(caught.value)
    assert fault.words in message
    assert message.isprintable()
    assert message.endswith(".")


def test_the_manual_lists_every_fault_with_its_words():
    manual = (Path(__file__).parents[2] / "docs" / "sync.md").read_text(encoding="utf-8").splitlines()
    for fault in FAULTS:
        assert any(f"`{fault.name}`" in line and fault.words in line for line in manual), fault.name
