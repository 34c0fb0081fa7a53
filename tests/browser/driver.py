"""Start the app and drive it as a user would."""

import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failing test waits this long

# True once the app is connected, restored, saved, and has been at rest for a moment.
AT_REST = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    const resting = app?.dataset.testScriptState === 'notRunning'
        && app.dataset.testConnectionState === 'CONNECTED'
        && document.documentElement.dataset.storage === 'idle'
        && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]');
    window.restingSince = resting ? (window.restingSince ?? performance.now()) : null;
    return resting && performance.now() - window.restingSince > 250;
}"""


class Server:
    """The app on a free loopback port."""

    def __init__(self, log):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = Path(log)

    def start(self):
        command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, f"--server.port={self.port}"], cwd=ROOT, stdout=log, stderr=subprocess.STDOUT
            )
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The app did not start:\n{self.output()}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def output(self, start=0):
        return self.log.read_bytes()[start:].decode(errors="replace")


def settle(page):
    """Wait until the app is idle. To check an outcome, prefer `expect`, which waits for that outcome."""
    page.evaluate("window.restingSince = null")
    page.wait_for_function(AT_REST, polling=25)


def visit(page, path="/"):
    """Load a page of the app afresh, such as "/data" or "/?sample=iris"."""
    page.goto(path)
    settle(page)


def reload(page):
    settle(page)
    page.reload()
    settle(page)


def navigate(page, label):
    """Follow a link of the top navigation."""
    page.locator(".st-key-navigation").get_by_role("link", name=label, exact=True).click()
    settle(page)


def switch_language(page, label):
    page.locator(".st-key-navigation").get_by_text(label, exact=True).click()
    settle(page)


def choose(page, label, option):
    """Pick an option of the select box with this label."""
    page.get_by_test_id("stSelectbox").filter(has=page.get_by_text(label, exact=True)).locator(
        "input"
    ).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)
