import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops
from reportlab.platypus import Paragraph

from tests.support.typeset import BODY, blank, filler, scanned, text, turned, typeset
from vescheck.errors import Cancelled, InputError
from vescheck.files.pdf.pdfium import MAX_BYTES, MAX_PAGES, MAX_PIXELS, Pdf
from vescheck.progress import Progress


@pytest.mark.parametrize("crop", [None, (31, 400, 500, 820)])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_words_box_hugs_its_ink(degrees, crop):
    pdf = Pdf(turned(typeset([text("3706")]), degrees, crop), "a.pdf")
    (word,) = pdf.page(1).words
    image = pdf.render(1, scale=3)
    drawn = Image.open(io.BytesIO(image.png()))
    assert drawn.tobytes() == image.rgb
    box = image.pixels(word.box)
    assert word.text == "3706"
    assert ImageChops.invert(drawn).getbbox() == pytest.approx((box.left, box.top, box.right, box.bottom), abs=11)


def test_words_cropped_away_are_not_read():
    assert not Pdf(turned(typeset([text("3706")]), crop=(0, 0, 500, 400)), "a.pdf").page(1).words


def test_a_footnote_mark_is_not_another_digit():
    pdf = Pdf(typeset([Paragraph("It read 370<super>6</super> there", BODY)]), "a.pdf")
    assert [word.text for word in pdf.page(1).words] == ["It", "read", "370⁶", "there"]


def test_a_scan_is_told_from_text_and_from_a_blank_page():
    data = typeset(filler())
    kinds = [Pdf(pdf, "a.pdf").page(1).is_scan for pdf in (scanned(data), data, blank(1))]
    assert kinds == [True, False, False]


def test_a_huge_page_is_drawn_smaller():
    image = Pdf(blank(1, (14_400, 14_400)), "a.pdf").render(1)
    assert image.width * image.height < MAX_PIXELS * 1.001
    assert image.width == pytest.approx(14_400 * image.scale, abs=1)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<html>Sign in</html>", "not a PDF"),
        (lambda: typeset(filler(40))[:-700], "cut short"),
        (lambda: b"%PDF-1.4 nothing %%EOF", "damaged"),
        (lambda: typeset(filler(), password="secret"), "encrypted"),
        (lambda: blank(MAX_PAGES + 1), "limit is 1000"),
    ],
)
def test_refusals_name_the_cause(make, reason):
    with pytest.raises(InputError, match=reason):
        Pdf(make(), "a.pdf")


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="100 MB"):
        Pdf.open(tmp_path / "a.pdf")


@pytest.mark.parametrize("page", [0, 2])
def test_a_page_that_is_not_there_is_refused(page):
    with pytest.raises(InputError, match="it has 1 page"):
        Pdf(blank(1), "a.pdf").render(page)


def test_reading_reports_progress_and_can_be_cancelled():
    steps = []
    progress = Progress(lambda doing, _: (steps.append(doing), len(steps) == 2 and progress.cancel()))
    with pytest.raises(Cancelled):
        Pdf(blank(5), "a.pdf").pages(progress)
    assert steps == ["Reading page 1 of 5", "Reading page 2 of 5"]


def test_threads_can_share_a_pdf():
    pdf = Pdf(typeset(filler(3)), "a.pdf")
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda _: (pdf.render(1, 0.5), tuple(pdf.pages())), range(24)))
    assert len(set(results)) == 1
