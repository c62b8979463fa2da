"""Labels a data set on Ray's workers (`pip install ray`): the value of every move in each position.

python label_on_ray.py labels.jsonl
"""

import json
import random
import sys
from pathlib import Path

import ray

import tilekeep

LEVELS, LEVELS_PER_TASK, MOST_STEPS = 200, 20, 50


def label(levels: list[tilekeep.Level]) -> list[str]:
    """A level stays on one worker, whose searches then share what they prove."""
    lines = []
    for level in levels:
        rng, state = random.Random(level.seed), level.start()
        while not state.done and len(state.moves) < MOST_STEPS:
            values = state.action_values()
            lines.append(json.dumps({"position": str(state), "values": values}) + "\n")
            state.step(rng.choice([move for move, turns in values.items() if turns is not None]))
    return lines


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if Path(sys.argv[1]).exists():
        sys.exit(f"{sys.argv[1]} is there already")
    ray.init(include_dashboard=False)
    pool, on_worker = tilekeep.Pool("labyrinth", size=LEVELS), ray.remote(label)
    firsts = range(0, LEVELS, LEVELS_PER_TASK)
    parts = ray.get([on_worker.remote(pool[at : at + LEVELS_PER_TASK]) for at in firsts])
    Path(sys.argv[1]).write_text("".join(line for part in parts for line in part), "utf-8")
    print(f"Labelled {sum(map(len, parts))} positions")
