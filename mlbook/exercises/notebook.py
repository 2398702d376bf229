"""What a student calls in a notebook. Each function shows its result, in Jupyter or a terminal."""

import html
import re
import sys

from mlbook.exercises.authoring import ChoiceExercise, Data, NumberExercise
from mlbook.exercises.checking import evaluate
from mlbook.exercises.loading import ExerciseError, get
from mlbook.exercises.running import OutputCapture
from mlbook.exercises.scoring import Result


class DisplayedText(str):
    """Text that has been displayed already, and so displays nothing as a cell's value."""

    def _ipython_display_(self) -> None:
        pass


def check(exercise_id: str, answer: object, student_id: object = "") -> Result:
    """Check an answer, print the feedback and return it.

    `answer` is a function, a number or an option's letter. `student_id` matters only for a number
    worked out from your own data, as in a hand-out.
    """
    output = OutputCapture(on_output=sys.stdout.write)
    result = evaluate(get(exercise_id), answer, student_id, output)
    print(result)
    return result


def hint(exercise_id: str, number: int = 1) -> str:
    """Show an exercise's first hint, or a later one: ``hint("f1", 2)``."""
    hints = get(exercise_id).hints
    if not 1 <= number <= len(hints):
        return _display_text(
            f'There is no hint {number}. `solution("{exercise_id}")` shows the answer.'
        )
    text = f"**Hint {number} of {len(hints)}.** {hints[number - 1]}"
    if number < len(hints):
        text += f'\n\nFor the next one, run `hint("{exercise_id}", {number + 1})`.'
    return _display_text(text)


def solution(exercise_id: str) -> str:
    """Show an exercise's worked solution."""
    return _display_text(get(exercise_id).worked_solution)


def given(exercise_id: str, student_id: object = "") -> Data:
    """Return the data of a number exercise, by name. Each `student_id` gets different data."""
    exercise = get(exercise_id)
    if not isinstance(exercise, NumberExercise):
        raise ExerciseError(f"{exercise_id!r} is not a number exercise, so it has no data.")
    return exercise.given(student_id)


def quiz(*exercise_ids: str) -> str:
    """Show multiple-choice questions. Opening an option says whether it is right, and why."""
    html_parts, text_parts = [], []
    for exercise in map(get, exercise_ids):
        if not isinstance(exercise, ChoiceExercise):
            raise ExerciseError(f"{exercise.id!r} is not a multiple-choice question.")
        html_parts.append(f"<p><strong>{_format_html(exercise.title)}</strong></p>")
        html_parts += [f"<p>{_format_html(part)}</p>" for part in exercise.statement.split("\n\n")]
        text_parts.append(f"{exercise.title}\n\n{exercise.statement}\n")
        for letter, option in exercise.options_by_letter.items():
            verdict = "Correct." if option.correct else "No."
            html_parts.append(
                f'<details><summary style="cursor: pointer">({letter}) {_format_html(option.text)}'
                "</summary><blockquote>"
                f"<strong>{verdict}</strong> {_format_html(option.why)}</blockquote></details>"
            )
            text_parts.append(f"({letter}) {option.text}")
        html_parts.append("<p><small>Decide, then click your option.</small></p>")
        text_parts.append(f'\nTo answer, run check("{exercise.id}", "a") with your letter.\n')
    # Not Markdown: jupyterlab-myst would unfold every option, and so give the answer away.
    return _display_text("\n".join(text_parts).strip(), {"text/html": "\n".join(html_parts)})


def _format_html(text: str) -> str:
    """Escape text and mark up its `code`. Jupyter typesets the $maths$."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def _display_text(text: str, mime_bundle: dict[str, str] | None = None) -> DisplayedText:
    """Show `text`. In Jupyter it is read as Markdown, unless `mime_bundle` is given."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display(
            {"text/plain": text} | (mime_bundle or {"text/markdown": text}), raw=True
        )
    else:
        print(text)
    return DisplayedText(text)
