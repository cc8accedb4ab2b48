import pytest
from hypothesis import given
from hypothesis import strategies as st

from vescheck_desktop.drawing.axes import Axis


@pytest.mark.parametrize(
    ("axis", "room", "labels"),
    [
        (Axis(90, 12_000, log=True), 12, "100 200 500 1000 2000 5000 10,000"),
        (Axis(90, 12_000, log=True), 5, "100 300 1000 3000 10,000"),
        (Axis(0.01, 1e6, log=True), 4, "0.01 1 100 10,000 1,000,000"),
        (Axis(-1, 48), 6, "0 10 20 30 40"),
        (Axis(0, 0.35), 4, "0 0.1 0.2 0.3"),
    ],
)
def test_ticks_are_round_and_thinned_to_the_room(axis, room, labels):
    assert " ".join(label for _, label in axis.ticks(room)) == labels


@given(st.floats(1e-3, 1e5), st.floats(1.1, 1e6), st.booleans(), st.floats(0, 1))
def test_a_share_and_its_value_are_inverse(low, factor, log, share):
    axis = Axis(low, low * factor, log=log)
    assert axis.share(axis.value(share)) == pytest.approx(share, abs=1e-9)
