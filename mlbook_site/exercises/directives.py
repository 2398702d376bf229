"""Read exercises from the bank into the document, in a form that suits any builder."""

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from mlbook.exercises import get
from mlbook.exercises.authoring import ChoiceExercise, Exercise
from mlbook.exercises.loading import ExerciseError


class Part(nodes.Element):
    """A piece of an exercise's text, such as a hint. Its "role" says which."""


class Item(nodes.Element):
    """An exercise or a question, made of parts. Its "exercise_id" is its id in the bank."""

    def get_parts(self, role: str) -> list[list[nodes.Node]]:
        """Return the content of each part that has this role."""
        return [list(part.children) for part in self.findall(Part) if part["role"] == role]

    def get_part(self, role: str) -> list[nodes.Node]:
        return self.get_parts(role)[0]


class Task(Item):
    """A function to write or a number to compute."""


class Question(Item):
    """A multiple-choice question."""


class Overview(nodes.Element):
    """The placeholder at the top of an exercise page that says how to use it."""


class BankDirective(SphinxDirective):
    """A directive whose first argument is an id in the bank."""

    def get_exercise(self) -> Exercise:
        try:
            return get(self.arguments[0])
        except ExerciseError as error:
            raise self.error(str(error)) from None

    def parse_part(self, role: str, markdown: str) -> Part:
        part = Part(role=role)
        self.state.nested_parse(StringList(markdown.splitlines()), 0, part)
        return part


class TaskDirective(BankDirective):
    """Takes the exercise's id and its position in its chapter."""

    required_arguments = 2

    def run(self) -> list[nodes.Node]:
        exercise = self.get_exercise()
        chapter = exercise.chapter.partition("-")[0]
        task = Task(exercise_id=exercise.id, label=f"Exercise {chapter}.{self.arguments[1]}")
        task += self.parse_part("statement", exercise.task)
        starter = "" if exercise.kind == "written" else f"```python\n{exercise.starter}\n```"
        task += self.parse_part("starter", starter)
        task += [self.parse_part("hint", hint) for hint in exercise.hints]
        task += self.parse_part("solution", exercise.worked_solution)
        return [task]


class QuestionDirective(BankDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        exercise = self.get_exercise()
        if not isinstance(exercise, ChoiceExercise):
            raise self.error(f"{exercise.id!r} is not a multiple-choice question.")
        question = Question(exercise_id=exercise.id)
        question += self.parse_part("statement", exercise.statement)
        for option in exercise.options:
            # Inline, so that an option such as "1." or "> 0.5" is not read as a list or a quote.
            text, _ = self.state.inline_text(option.text, self.lineno)
            question += Part("", nodes.paragraph("", "", *text), role="option")
            verdict = "Correct." if option.correct else "No."
            explanation = exercise.explanation if option.correct else ""
            question += self.parse_part("why", f"**{verdict}** {option.why}\n\n{explanation}")
        return [question]


class OverviewDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [Overview()]


def register_nodes(app: Sphinx) -> None:
    app.add_directive("exercise", TaskDirective)
    app.add_directive("question", QuestionDirective)
    app.add_directive("exercise-overview", OverviewDirective)
