import importlib.util
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import tilekeep

ROOT = Path(__file__).parent.parent


def run(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("game", ["clash", "labyrinth", "rogue"])
def test_the_search_agent_wins_at_par(game):
    output = run(ROOT / "examples/search.py", game, "--levels", "2")
    results = re.findall(r"wins in (\d+), par (\d+)", output)
    assert len(results) == 2
    assert all(turns == par for turns, par in results)


def test_a_little_training_beats_random_play():
    pytest.importorskip("sb3_contrib")
    learn, game = runpy.run_path(ROOT / "examples/learn.py"), "tilekeep/Clash-v0"
    # Random play wins none.
    assert learn["wins"](learn["train"](game, steps=300_000), game) > 0.3


def test_inspect_grades_a_scripted_agent():
    pytest.importorskip("inspect_ai")
    output = run(ROOT / "examples/inspect_task.py")
    assert output.splitlines() == ["won: 50% of 210 levels", "at_par: 50% of 210 levels"]


def test_rays_workers_label_positions_as_this_process_does(tmp_path):
    if not importlib.util.find_spec("ray"):
        pytest.skip("it needs Ray")
    run(ROOT / "examples/label_on_ray.py", tmp_path / "labels.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "labels.jsonl").read_text().splitlines()]
    for level in tilekeep.Pool("labyrinth"):
        assert {"position": str(level.start()), "values": level.start().action_values()} in rows


def test_the_code_in_the_manual_runs():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "../docs/python.md").read_text(), re.DOTALL)
    blocks.remove((ROOT / "examples/learn.py").read_text())
    assert len(blocks) == 5
    for block in blocks:
        run("-c", block)
