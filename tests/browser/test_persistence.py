"""Nothing is lost, and nothing reaches another user."""

from playwright.sync_api import expect

from tests.browser import data_page as data
from tests.browser.driver import navigate, reload, settle, switch_language, visit

PETS = "size,sound,pet\nsmall,purr,cat\nbig,bark,dog\nsmall,bark,dog\n"
STORED = """async (name) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('splitlens'));
    const values = await done(database.transaction(name).objectStore(name).getAll());
    database.close();
    return values;
}"""


def with_pets(page):
    visit(page, "/data")
    data.upload(page, "pets.csv", PETS)
    return page


def shelf(page):
    data.press(page, "your_tables")
    return page.get_by_role("dialog").get_by_role("listitem")


def test_edits_survive_another_page_another_language_and_a_reload(page):
    visit(page, "/data")
    typed = ["foggy", "雪", "<=30"]
    for row, text in enumerate(typed):
        data.type_cell(page, row, 0, text)
    navigate(page, "Grow")
    switch_language(page, "中文")
    navigate(page, "数据")
    reload(page)
    expect(data.title(page)).to_have_text("打网球")
    for row, text in enumerate(typed):
        expect(data.cell(page, row, 0)).to_have_text(text)
        expect(page.locator(".st-key-live-tree")).to_contain_text(text)


def test_the_table_survives_a_server_restart(page, server):
    with_pets(page)
    data.type_cell(page, 0, 0, "tiny")
    settle(page)
    session = page.evaluate("splitlensKeeper.session")
    server.restart()
    page.wait_for_function("(old) => splitlensKeeper.session !== old", arg=session)
    settle(page)
    data.type_cell(page, 1, 0, "huge")
    assert data.saved_lines(page)[1:3] == ["tiny,purr,cat", "huge,bark,dog"]


def test_two_users_at_once_see_only_their_own_tables(new_user):
    first, second = with_pets(new_user()), new_user(locale="zh-CN")
    visit(second, "/data")
    expect(data.title(second)).to_have_text("西瓜数据集 2.0")
    data.type_cell(second, 0, 1, "金黄")
    reload(first)
    expect(data.cell(first, 0, 1)).to_have_text("purr")
    assert "金黄" not in str(first.evaluate(STORED, "sheets"))
    assert "purr" not in str(second.evaluate(STORED, "sheets"))
    expect(shelf(second)).to_have_count(1)


def test_two_tabs_never_overwrite_each_other(page):
    with_pets(page)
    other = page.context.new_page()
    visit(other, "/data")
    data.type_cell(other, 0, 0, "second")
    settle(other)
    page.bring_to_front()
    data.type_cell(page, 0, 0, "first")
    for tab, text in [(page, "first"), (other, "second")]:
        tab.bring_to_front()
        reload(tab)
        expect(data.cell(tab, 0, 0)).to_have_text(text)
    expect(shelf(other)).to_have_count(2)
    other.get_by_role("button", name="Reopen").click()
    expect(data.cell(other, 0, 0)).to_have_text("first")
    settle(other)
    lines = shelf(other)
    other.get_by_role("button", name="Delete table").click()
    other.get_by_role("button", name="Delete for good?").click()
    expect(lines).to_have_count(1)


def test_a_link_opens_once_and_the_edited_table_waits_on_the_shelf(page):
    with_pets(page)
    visit(page, "/data?sample=iris")
    expect(data.title(page)).to_have_text("Iris")
    data.press(page, "samples")
    data.press(page, "sample-lenses")
    reload(page)
    expect(data.title(page)).to_have_text("Contact lenses")
    shelf(page).filter(has_text="pets.csv").get_by_role("button", name="Reopen").click()
    expect(data.cell(page, 0, 1)).to_have_text("purr")


def test_forgetting_clears_the_browser_and_every_tab(page):
    with_pets(page)
    other = page.context.new_page()
    visit(other, "/data")
    data.press(other, "your_tables")
    other.get_by_text("Forget my data").click()
    other.get_by_role("button", name="Erase everything").click()
    for tab in (other, page):
        tab.bring_to_front()
        expect(data.title(tab)).to_have_text("Play tennis")
        settle(tab)
        expect(tab.locator(".st-key-undo button")).to_be_disabled()
    stored = str([page.evaluate(STORED, name) for name in ("sheets", "tabs", "shelf")])
    assert "pets" not in stored
    assert "purr" not in stored


def test_a_table_of_over_five_megabytes_is_shown_in_part_and_kept(page):
    rows = (f"{'long text ' * 50}{row % 7},{'yes' if row % 2 else 'no'}" for row in range(11_000))
    content = "\n".join(["note,answer", *rows])
    assert len(content) > 5 * 2**20
    visit(page, "/data")
    data.upload(page, "large.csv", content)
    reload(page)
    expect(page.get_by_text("Showing rows 1 to 1,000 of 11,000")).to_be_visible()


def test_a_browser_without_storage_works_and_offers_the_project_file(page):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('switched off') }")
    with_pets(page)
    messages = page.locator(".st-key-messages")
    expect(messages).to_contain_text("a reload would lose your table")
    expect(messages.get_by_role("button", name="Save project file")).to_be_visible()
