import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def program():
    """Runs the fourfive that FOURFIVE names, or that on the PATH, and returns what it printed."""

    def run(*arguments):
        command = [os.environ.get("FOURFIVE", "fourfive"), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def script(tmp_path):
    def write(body):
        path = tmp_path / "mine.rhai"
        path.write_text(f"fn deal(game) {{ {body} }}\n")
        return path

    return write
