"""Geological settings: kinds of ground whose resistivities can be compared with one another."""

from dataclasses import dataclass

from vescheck.wording import folded


@dataclass(frozen=True, slots=True)
class Setting:
    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def id(self) -> str:
        """The same however the name is spaced or capitalised."""
        return folded(self.name)


NIGER_DELTA = Setting("Niger Delta sediments")
