import subprocess
from pathlib import Path

import pytest

GRIDFRONT = Path(__file__).parents[2] / "target/debug/gridfront"


@pytest.fixture
def gridfront(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        done = subprocess.run([GRIDFRONT, *line.split()], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    return run
