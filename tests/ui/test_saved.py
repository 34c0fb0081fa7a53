"""Project files and links."""

import json
from dataclasses import fields, replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from engine.errors import InputError
from engine.samples import samples
from engine.settings import Bands, Forced
from ui.workspace import Workspace, links, saved

FORMAT_1 = (Path(__file__).parent / "format_1.splitlens.json").read_bytes()


def test_a_file_of_format_1_opens():
    workspace = saved.from_project(FORMAT_1)
    assert workspace.sheet.cells.to_numpy().tolist() == [["北京", "10", "no"], ["=1+1", "31", "yes"]]
    assert workspace.sheet.row_ids == (0, 2)
    assert (workspace.algorithm, workspace.convention) == ("cart", "li_hang")
    assert workspace.settings.forced == (Forced((), "age", 20.5),)
    assert workspace.settings.bands == (Bands("age", "cuts", 2, (18.0,), ("young", "old")),)
    assert (workspace.validation, len(workspace.test.ids)) == ((2,), 3)
    assert (workspace.step, workspace.by, workspace.selected) == (1, "node", (("town", "北京"),))


def test_a_project_reopens_as_it_was_saved():
    workspace = saved.from_project(FORMAT_1)
    workspace = replace(workspace, validation=workspace.test, step=np.int64(2))
    assert saved.from_project(saved.to_project(workspace)) == workspace


@pytest.mark.parametrize("key", ["wine", "withdrawn"])
def test_a_table_outlives_its_sample(key):
    workspace = saved.from_project(saved.to_project(replace(Workspace.of_sample("iris"), sample=key)))
    assert (len(workspace.sheet.ids), workspace.is_own) == (150, True)


def test_every_field_is_saved():
    assert {field.name for field in fields(Workspace)} - saved.State.model_fields.keys() == {"shelf_id"}


@pytest.mark.parametrize(
    "damage",
    [
        {"algorithm": "id4"},
        {"sheet": "absent"},
        {"step": -1},
        {"changes": {"max_depth": "deep"}},
        {"changes": {"max_depth": -1}},
        {"changes": {"colour": 1}},
        {"changes": {"forced": [{"path": 3}]}},
    ],
)
def test_damaged_settings_are_refused(damage):
    project = json.loads(FORMAT_1)
    project["workspace"] |= damage
    with pytest.raises(InputError, match="damaged"):
        saved.from_project(json.dumps(project).encode())


@pytest.mark.parametrize(
    "data", [b"", b"[]", b"{}", b"7", b"\x80\x04K\x01.", b"[" * 100_000, FORMAT_1[:-40]], ids=len
)
def test_other_files_are_refused(data):
    with pytest.raises(InputError, match="not a Splitlens project"):
        saved.from_project(data)


def test_a_later_format_is_named_as_such():
    with pytest.raises(InputError, match="newer version of Splitlens"):
        saved.from_project(FORMAT_1.replace(b'"splitlens":1', b'"splitlens":2'))


def test_an_untouched_sample_has_the_shortest_link():
    for sample in samples():
        assert links.encode(Workspace.of_sample(sample.key)) == {"sample": sample.key}


def test_a_link_keeps_settings_roles_and_position():
    start = Workspace.of_sample("watermelon_2_pruning")
    workspace = replace(
        start.with_settings(forced=(Forced((), "色泽"),), max_depth=2),
        sheet=start.sheet.set_ignored(["触感"]).set_target("纹理"),
        algorithm="c4.5",
        validation=None,
        step=2,
        selected=(("色泽", "青绿"),),
        ask_first=True,
    )
    parameters = dict(parse_qsl(urlsplit(links.url(workspace, "/", "zh")).query))
    assert parameters["lang"] == "zh"
    assert links.decode(parameters) == workspace


def test_links_already_handed_out_keep_working():
    workspace = links.decode(
        {"sample": "iris", "algorithm": "id3", "settings": '{"max_depth":2}', "step": "1"}
    )
    assert (workspace.algorithm, workspace.settings.max_depth, workspace.step) == ("id3", 2, 1)


def test_the_users_data_never_goes_into_a_link():
    iris = Workspace.of_sample("iris")
    own = saved.from_project(FORMAT_1)
    for workspace in (own, replace(iris, sheet=iris.sheet.delete_rows([0])), replace(iris, test=own.sheet)):
        assert links.encode(workspace) is None


@pytest.mark.parametrize(
    "damage",
    [{"sample": "../x"}, {"settings": '{"max_de'}, {"step": "[]"}, {"target": "z"}, {"columns": "3"}],
)
def test_a_broken_link_is_refused(damage):
    with pytest.raises(InputError, match="link cannot be opened"):
        links.decode({"sample": "iris"} | damage)
