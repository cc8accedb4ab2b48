import shutil

import pytest

from vescheck.app.snapshots import bundled
from vescheck.errors import InputError
from vescheck.snapshot.sources import read_sources


@pytest.fixture
def sources(tmp_path):
    return shutil.copytree(bundled.SOURCES, tmp_path / "sources")


def test_the_committed_snapshot_holds_exactly_its_sources():
    assert bundled.open_bundled().parts == read_sources(bundled.SOURCES), "run `vescheck snapshot build`"
    assert bundled.open_bundled().parts.curated.revision == bundled.REVISION


def test_sources_saved_on_windows_give_the_same_parts(sources):
    for path in sources.iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert read_sources(sources) == read_sources(bundled.SOURCES)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("dataset.ndjson", b'"resistivityOhmM":91.2', b'"resistivityOhmM":19.2', "layers written for Choba"),
        ("dataset.ndjson", b'"resistivityOhmM":91.2', b'"resistivityOhmM":-1', "resistivityOhmM"),
        ("dataset.ndjson", b"{", b"{{", "Line 1 of dataset.ndjson"),
        ("ranges.toml", b" = ", b" == ", "ranges.toml is not valid TOML"),
        ("ranges.toml", b" = ", b" \xe9 ", "must be saved as UTF-8"),
    ],
)
def test_a_faulty_source_is_named(sources, name, old, new, words):
    (sources / name).write_bytes((sources / name).read_bytes().replace(old, new))
    with pytest.raises(InputError, match=words):
        read_sources(sources)
