"""`vescheck ask --explain`. The answer is printed whatever becomes of the model."""

import sys

from vescheck.app.explain import explain_answer
from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.errors import VesCheckError
from vescheck.language.explain import Explanation
from vescheck.reports.answers import answer_blocks
from vescheck.reports.as_json import answer_json
from vescheck.reports.explanations import explanation_blocks, explanation_json
from vescheck.rules.answer import Answer
from vescheck_desktop.cli.output import show, show_json


def show_explained(workspace: Workspace, library: Library, answer: Answer, *, as_json: bool) -> None:
    if not as_json:
        show(answer_blocks(answer))
        print()
        sys.stdout.flush()
    try:
        explanation = explain_answer(workspace, library, answer)
    except VesCheckError as error:
        explanation = Explanation(problem=str(error))
    if as_json:
        show_json({**answer_json(answer), "explanation": explanation_json(explanation)})
    else:
        show(explanation_blocks(explanation))
