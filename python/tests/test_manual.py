import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.filterwarnings("ignore::fourfive.DataWarning")
@pytest.mark.parametrize("page", ["docs/bot-authors/python.md", "python/README.md"])
def test_its_code_runs(page, program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program("study", "run", "pytris", "--bot", "novice", "--data", "data")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    names = {}
    exec("\n".join(blocks), names)
    assert names["info"] is not None
