import pytest

from tests.standin.faults import CASES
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
