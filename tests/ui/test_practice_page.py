"""The Practice page, without a browser."""

import json

import pytest

from engine import InputError
from engine.exercises.spec import ExerciseSpec
from engine.reading import read_pasted
from tests.ui.apps import checked, open_page, workspace_of
from ui.workspace import Workspace, links

PAGE = "pages/practice.py"


def attempt_of(app):
    (attempt,) = checked(app).session_state["attempts"].values()
    return attempt


def pick(app, kind, value):
    checked(next(one for one in app.pills if one.key.startswith(kind)).set_value(value).run())


def click(app, label):
    checked(next(one for one in app.button if one.label == label).click().run())


def test_a_tied_choice_leaves_the_workspace_alone():
    workspace = Workspace.of_sample("watermelon_2")
    app = open_page(PAGE, workspace)
    pick(app, "choice", "纹理")
    click(app, "Next node")
    pick(app, "action", -1)
    pick(app, "choice", "触感")
    assert attempt_of(app).tree.node(1).test.attribute.name == "触感"
    assert workspace_of(app) == workspace
    click(app, "Start again")
    assert not attempt_of(app).finished


@pytest.mark.parametrize(
    ("key", "algorithm"),
    [
        ("watermelon_2_alpha", "cart"),
        ("watermelon_3", "c4.5"),
        ("wine", "c4.5"),
        ("regression_example", "cart"),
    ],
)
def test_the_page_helps_on_any_table(key, algorithm):
    app = open_page(PAGE, sample=key, algorithm=algorithm)
    attempt = attempt_of(app)
    problem = attempt.problem
    for name in problem.asked[-2:]:
        for line in [problem.cut_line(name)] * problem.asks_cut(name) * 3 + problem.working(
            attempt.test(name)
        ) * 2:
            attempt.ask(line)
    checked(app.text_input[-1].set_value("123").run())
    assert any("First wrong line" in one.value for one in app.markdown)


def test_names_stay_text():
    sheet = read_pasted("![a](b),y\n" + "<b>,>50K\n+,$5-$10\n" * 2)
    app = open_page(PAGE, Workspace.of_sheet(sheet))
    pick(app, "choice", "![a](b)")
    assert app.success[0].value.startswith(r"\!\[a\]\(b\)")
    click(app, "Next node")
    assert r"Leaf\: \>50K" in app.pills[0].options


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_link_reopens_an_exercise_in_its_own_words(language):
    workspace = Workspace.of_exercise(ExerciseSpec(5, "exam", "cart", "hard", 3, language))
    assert workspace_of(open_page(PAGE, **links.encode(workspace, "zh"))) == workspace


def test_a_short_link_takes_the_readers_language():
    app = open_page(PAGE, exercise=json.dumps({"seed": 5, "theme": "exam"}), lang="zh")
    assert workspace_of(app).table.target == "及格"


@pytest.mark.parametrize("spec", ['{"seed": 1, "theme": "none"}', '{"seed": -1, "theme": "exam"}', "[1"])
def test_a_damaged_link_is_refused(spec):
    with pytest.raises(InputError, match="cannot be opened"):
        links.decode({"exercise": spec})
