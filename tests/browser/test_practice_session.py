"""A student's session: mistakes, hints, a tie, a finished tree, and an exercise."""

from playwright.sync_api import expect

from tests.browser.driver import navigate, settle, visit


def enter(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")


def pick(page, name):
    page.locator(".st-key-practice").get_by_role("radio", name=name, exact=True).click()


def next_node(page):
    page.get_by_role("button", name="Next node").click()
    expect(page.get_by_role("button", name="Next node")).to_be_hidden()


def test_a_student_finds_the_first_wrong_line_and_finishes_a_tree(page):
    visit(page, "/practice?sample=watermelon_2&settings=%7B%22max_depth%22:2%7D")
    form, titles = page.locator(".st-key-practice"), page.locator(".node .title")
    expect(titles).to_have_text(["?"])
    assert "0.998" not in page.content()

    enter(page, "entropy", "0.691")
    expect(form).to_contain_text("natural logarithm")
    enter(page, "entropy", "０，９９８")
    enter(page, "色泽 Gain", "0.109")
    expect(form).to_contain_text("With no rounding on the way it is 0.108")
    expect(form).not_to_contain_text("natural logarithm")

    enter(page, "纹理 Gain", "0.300")
    page.get_by_role("button", name="纹理 line by line").click()
    page.get_by_role("textbox", name="纹理 清晰 Share of the rows").click()
    # The first box is marked while the second is being typed in, which must lose no key.
    for keys, last in (("9/17", "Tab"), ("0.917", "Enter")):
        page.keyboard.type(keys, delay=100)
        page.keyboard.press(last)
    expect(form).to_contain_text("This follows from your earlier lines")
    expect(form.get_by_text("First wrong line · Entropy")).to_be_visible()
    steps = page.locator("[class*=st-key-steps-]")
    for label in ("Hint", "More help", "The answer"):
        expect(steps).not_to_contain_text("0.764")
        steps.get_by_role("button", name=label).first.click()
        settle(page)
    expect(steps).to_contain_text("0.764")

    pick(page, "纹理")
    expect(titles).to_have_text(["纹理", "?", "?", "?"])
    for _node in ("清晰", "稍糊"):
        next_node(page)
        pick(page, "Look for a split")
        pick(page, "触感")  # under 清晰, the algorithm's own side of the tie is 根蒂
    for answer in "否是否否是":
        next_node(page)
        pick(page, f"Leaf: {answer}")
    expect(form).to_contain_text("Your tree is finished")
    expect(titles.filter(has_text="触感")).to_have_count(2)

    navigate(page, "Grow")
    expect(titles.filter(has_text="根蒂")).to_have_count(1)

    navigate(page, "Practice")
    page.get_by_role("tab", name="Exercises").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Answer keys").click()
    assert "Answer key: A day&#x27;s hike 1" in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("button", name="Work this one").click()
    expect(page.get_by_role("textbox", name="Sky Gain")).to_be_visible()
