"""What only a browser can do on the Evaluate page."""

import re

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import settle, switch_language, visit


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_a_cell_of_the_confusion_matrix_leads_to_its_rows(page):
    visit(page, "/evaluate?sample=iris")
    expect(page.locator(".scores")).to_contain_text("Training accuracy")
    matrix = page.locator("[class*=st-key-confusion] .nsewdrag")
    box = matrix.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * 5 / 6, delay=50)
    shown = page.locator("[class*=st-key-evaluate-cell] input")
    expect(shown).to_have_value(re.compile("Actually virginica, predicted versicolor"))
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download these rows").click()
    rows = pd.read_csv(download.value.path())
    assert set(rows["species"] + " as " + rows["Predicted"]) == {"virginica as versicolor"}
    expect(shown).to_have_value(re.compile(rf"\({len(rows)}\)"))


def test_comparing_and_boosting_keep_their_place_across_languages(page):
    visit(page, "/evaluate?sample=watermelon_2")
    open_tab(page, "Three algorithms")
    expect(page.get_by_text("They first differ at 纹理 = 清晰")).to_be_visible()
    expect(page.locator(".reason").first).to_contain_text("0.458")
    open_tab(page, "Boosting")
    page.get_by_role("button", name="Next round").click()
    expect(page.get_by_text("Round 2 of")).to_be_visible()
    switch_language(page, "中文")
    expect(page.get_by_text("第 2 轮")).to_be_visible()
