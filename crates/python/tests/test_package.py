import doctest
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import hpchess
import pandas as pd
import pytest

ROOT = Path(__file__).parents[3]


def test_the_stubs_are_those_of_the_module():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "hpchess._core"], check=True)


def test_the_package_needs_no_extra_until_one_is_used():
    code = """
import sys
sys.modules["numpy"] = None
import hpchess
board = hpchess.Board()
board.push(hpchess.Engine().search(board, depth=1).move)
try:
    hpchess.Encoding().observe(board)
except ImportError:
    print("no numpy")
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "no numpy\n"


@pytest.mark.parametrize(
    "page", ["README.md", "crates/python/README.md", "docs/programmers/python.md", "docs/programmers/agents.md"]
)
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


def test_the_packages_own_example_holds():
    assert doctest.testmod(hpchess) == (0, 4)


@pytest.mark.parametrize(("form", "load"), [("csv", pd.read_csv), ("jsonl", lambda it: pd.read_json(it, lines=True))])
def test_replayed_moves_load_in_pandas(form, load):
    text = '[White "Zoë, \\"Z\\""]\n[Variant "battle"]\n\n1. e4 {[%eval 0.25] [%clk 0:01:00]} d5 2. exd5 1-0\n'
    command = [os.environ.get("HPCHESS", ROOT / "target/debug/hpchess"), "replay", "-", "--moves", form]
    moves = load(io.BytesIO(subprocess.check_output(command, input=text.encode())))
    assert list(moves.damage_dealt) == list(moves.damage_taken) == [0, 0, 3]
    assert (moves.white[0], moves["eval"][0], moves.clock[0], moves.result[0]) == ('Zoë, "Z"', 0.25, 60, "1-0")
