from concurrent.futures import ThreadPoolExecutor

import pytest

from vescheck.app.settings import Settings
from vescheck.disk import read_capped, write_atomically
from vescheck.errors import InputError, StorageError


def test_writers_at_once_lose_nothing(home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: Settings(home).update("test", {str(number): "Ω"}), range(12)))
    assert Settings(home).get("test") == {str(number): "Ω" for number in range(12)}


@pytest.mark.parametrize(("content", "cause"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "newer")])
def test_a_file_that_cannot_be_understood_is_never_overwritten(home, content, cause):
    write_atomically(home / "settings.json", content.encode())
    with pytest.raises(StorageError, match=cause):
        Settings(home).update("test", {"a": 1})
    assert (home / "settings.json").read_text() == content


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(StorageError, match="cannot be written"):
        write_atomically(tmp_path / "taken", b"x")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_reading_names_the_cause(tmp_path):
    (tmp_path / "big").write_bytes(b"12345")
    for name, cause in (("big", "larger than the limit"), ("gone", "There is no file"), (".", "is not a file")):
        with pytest.raises(InputError, match=cause):
            read_capped(tmp_path / name, 4)
