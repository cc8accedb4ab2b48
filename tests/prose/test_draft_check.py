from pathlib import Path

import pytest

from tests.support.drafts import assert_as_marked

DRAFTS = Path(__file__).parents[1] / "fixtures" / "drafts"
SENTENCES = (DRAFTS / "sentences.txt").read_text(encoding="utf-8").splitlines()[1:]


@pytest.mark.parametrize("marked", SENTENCES, ids=lambda marked: marked[:60])
def test_sentences(library, marked):
    assert_as_marked(library, marked)


@pytest.mark.parametrize("path", sorted(DRAFTS.glob("*.md")), ids=lambda path: path.stem)
def test_whole_drafts(library, path):
    assert_as_marked(library, path.read_text(encoding="utf-8"))
