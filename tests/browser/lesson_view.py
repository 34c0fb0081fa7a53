"""Reading and working the lesson view."""

from tests.browser.driver import settle


def sentence(page):
    return page.locator(".lesson:visible .sentence")


def nodes(page, state=""):
    """`state` is a selector, such as ".leaf:not(.gone)"."""
    return page.locator(f".lesson:visible .node{state}")


def node(page, place):
    return nodes(page, f'[aria-label^="{place}:"]')


def root_title(page):
    return nodes(page, '[data-node="0"] .title')


def candidate(page, name):
    return page.locator(f'.panel li[data-name="{name}"]')


def score(page, name):
    return candidate(page, name).locator(".decisive")


def control(page, key):
    return page.locator(f'.lesson:visible [data-key="{key}"]')


def camera(page):
    return page.locator(".lesson:visible .world").evaluate("world => world.style.transform")


def choose_algorithm(page, name):
    page.locator(".st-key-controls").get_by_text(name, exact=True).click()
    settle(page)


def tab_to(page, target, backwards=False):
    """Reach a control as someone without a mouse would."""
    target.wait_for()
    for _press in range(120):
        if target.evaluate("element => element.getRootNode().activeElement === element"):
            return
        page.keyboard.press("Shift+Tab" if backwards else "Tab")
    raise AssertionError(f"the keyboard cannot reach {target}")
