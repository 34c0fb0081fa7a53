import subprocess

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The pip commands that run.py issues in an empty project."""
    commands = []

    def record(command, check):
        run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        run.PYTHON.touch()
        commands.extend([command] if "pip" in command else [])

    monkeypatch.setattr(subprocess, "run", record)
    for name, path in {"ROOT": "", "VENV": ".venv", "PYTHON": ".venv/bin/python"}.items():
        monkeypatch.setattr(run, name, tmp_path / path)
    return commands


def test_requirements_are_installed_again_only_when_they_change(installs):
    for listed, expected in [("numpy", 1), ("numpy", 1), ("numpy\npandas", 2)]:
        (run.ROOT / "requirements.txt").write_text(listed)
        run.install("requirements-dev.txt")
        assert len(installs) == expected
