"""Reading everything that was dropped at once. A file that cannot be read holds up no other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vescheck.app.intake.folders import files_in
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import NoTable, read_file, read_text
from vescheck.progress import Progress

PASTED = "Pasted"


class Source(NamedTuple):
    name: str
    stem: str
    """What to call a station that it does not name."""
    read: Callable[[ReadOptions, Progress], Contents]
    in_a_folder: bool = False


class Question(NamedTuple):
    source: Source
    options: ReadOptions
    """The answers so far."""
    asked: NeedsAnswer

    def is_like(self, other: "Question") -> bool:
        """Whether it is the same question about a table that is laid out in the same way."""
        return self._outline == other._outline

    @property
    def _outline(self) -> object:
        asked = self.asked
        return self.options, asked.option, asked.parts, asked.preview[:1], asked.roles, set(asked.candidates)


@dataclass
class Batch:
    read: list[tuple[Source, Contents]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    """Each is to be answered or refused."""
    refused: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    def take(self, sources: Sequence[Source], options: ReadOptions, progress: Progress) -> None:
        for done, source in enumerate(sources):
            progress.step(f"Reading {source.name}", done / len(sources))
            try:
                self.read.append((source, source.read(options, Progress(lambda *_: progress.check()))))
            except NeedsAnswer as asked:
                self.questions.append(Question(source, options, asked))
            except InputError as error:
                if source.in_a_folder and isinstance(error, NoTable):
                    self.passed_over.append(source.name)
                else:
                    self.refused.append(f"{source.name}: {error}")

    def answer(self, questions: Sequence[Question], options: ReadOptions, progress: Progress) -> None:
        """Read their files again with these answers, which may raise further questions."""
        self._forget(questions)
        self.take([question.source for question in questions], options, progress)

    def refuse(self, question: Question, reason: str) -> None:
        self._forget([question])
        self.refused.append(f"{question.source.name}: {reason}")

    def _forget(self, questions: Sequence[Question]) -> None:
        self.questions = [question for question in self.questions if question not in questions]


def read_paths(paths: Sequence[Path], options: ReadOptions, progress: Progress) -> Batch:
    """Files and folders."""
    found, given = files_in(paths, progress), set(paths)
    batch = Batch(refused=found.refused, passed_over=found.passed_over)
    sources = [
        Source(name, path.stem, partial(read_file, path), path not in given) for path, name in found.files.items()
    ]
    batch.take(sources, options, progress)
    return batch


def read_pasted(text: str, options: ReadOptions, progress: Progress) -> Batch:
    batch = Batch()
    batch.take([Source("The pasted text", PASTED, partial(read_text, text))], options, progress)
    return batch
