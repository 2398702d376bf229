"""The course plans cover every lesson, and their assignments build with the stated totals."""

import re
import shlex
from pathlib import Path

import pytest

from mlbook.classroom.cli import main
from mlbook.exercises import get

BOOK_DIRECTORY = Path(__file__).parents[1] / "book"
PLANS = (BOOK_DIRECTORY / "instructors/plans.md").read_text("utf-8")
ASSIGNMENTS = re.findall(r"# (\d+) points, about (\d+) minutes\nmlbook (.*?)```", PLANS, re.DOTALL)
LESSONS = {path.stem for path in BOOK_DIRECTORY.glob("[1-6]-*/*.ipynb")} - {"exercises"}
WEEKLY_PLAN_HEADINGS = ["A six-week unit", "A twelve-week term"]


def get_section(heading):
    return PLANS.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def find_linked_notebooks(text):
    return set(re.findall(r"([\w-]+)\.ipynb\)", text))


def find_linked_exercises(text):
    return [get(exercise_id) for exercise_id in re.findall(r"\[`([\w-]+)`\]", text)]


def find_assigned_exercises(text):
    id_lists = re.findall(r"assign (.*?)--title", text.replace("\\\n", " "))
    return [get(exercise_id) for id_list in id_lists for exercise_id in id_list.split()]


def test_every_command_states_its_totals():
    assert len(ASSIGNMENTS) == PLANS.count("mlbook assign") > 0


def test_term_plan_links_every_lesson():
    assert find_linked_notebooks(get_section("A twelve-week term")) >= LESSONS


def test_every_lesson_has_a_deck_link():
    assert set(re.findall(r'href="\.\./\.\./slides/([\w-]+)\.html"', PLANS)) == LESSONS


def test_workshop_exercises_need_only_its_lessons():
    section = get_section("A one-day workshop")
    exercises = find_linked_exercises(section) + find_assigned_exercises(section)
    assert {exercise.lesson for exercise in exercises} <= find_linked_notebooks(section)


@pytest.mark.parametrize("heading", WEEKLY_PLAN_HEADINGS)
def test_weekly_exercises_follow_their_lessons(heading):
    lessons_read = set()
    for week in get_section(heading).split("\n### ")[1:]:
        lessons_read |= find_linked_notebooks(week)
        exercises = find_linked_exercises(week) + find_assigned_exercises(week)
        assert {exercise.lesson for exercise in exercises} <= lessons_read, week


@pytest.mark.parametrize("heading", WEEKLY_PLAN_HEADINGS)
def test_each_week_with_reading_names_warm_ups(heading):
    weeks = [week for week in get_section(heading).split("\n### ") if "**Read:**" in week]
    assert weeks
    for week in weeks:
        assert {exercise.level for exercise in find_linked_exercises(week)} == {"warm-up"}, week


@pytest.mark.parametrize(
    ("points", "minutes", "command"),
    ASSIGNMENTS,
    ids=[command.split()[-1] for _, _, command in ASSIGNMENTS],
)
def test_assignment_builds_with_stated_totals(points, minutes, command, tmp_path, monkeypatch):
    exercises = find_assigned_exercises(command)
    assert sum(exercise.points for exercise in exercises) == int(points)
    assert sum(exercise.minutes for exercise in exercises) == int(minutes)
    arguments = shlex.split(command.replace("\\\n", " "))
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 0
    output_directory = tmp_path / arguments[-1]
    assert (output_directory / "student" / f"{output_directory.name}.ipynb").is_file()
