"""What a job holds for its report alone."""

from typing import Annotated, Literal

from pydantic import Field

from vescheck.jobs.fields import Name, Saved, Text

MAX_PHOTOGRAPHS = 40
MAX_CAPTION = 300
PhotographId = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
"""A hash of the picture, which is kept in a file of that name."""
Inclusion = Literal["in", "out"]


class Prose(Saved):
    """A chapter's text in the user's words. Empty text is a choice too."""

    text: Text


class Photograph(Saved):
    place: Annotated[int, Field(ge=0)] = 0
    """Photographs are printed in this order."""
    caption: Annotated[str, Field(max_length=MAX_CAPTION)] = ""
    point: Name = ""
    """The id of the point that it shows, or nothing for the site."""
