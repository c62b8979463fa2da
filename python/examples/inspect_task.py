"""The benchmark as a task for Inspect AI (`pip install inspect-ai`).

python inspect_task.py                     # a scripted agent, which needs no model
inspect eval inspect_task.py --model MODEL -T game=labyrinth -T difficulty=easy
"""

import tempfile

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver

import tilekeep

LEVELS = tilekeep.benchmark(1)
ASK = "End with a line of `ANSWER:` and the letters of your moves."


@scorer(metrics={"won": [mean()], "at_par": [mean()]})
def graded() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        answer = state.output.completion.rpartition("ANSWER:")[2].strip().partition("\n")[0]
        grade = LEVELS[int(state.sample_id)].grade(answer)
        value = {"won": int(grade.won), "at_par": int(grade.first_mistake is None)}
        return Score(value=value, answer=grade.moves, explanation=grade.reason)

    return score


@solver
def scripted() -> Solver:
    """Stands in for a model: it knows the best plan, but stops short on every other level."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        number = int(state.sample_id)
        plan = LEVELS[number].start().solve()
        assert plan is not None
        moves = plan.moves[:-1] if number % 2 else plan.moves
        state.output = ModelOutput.from_content("scripted", f"ANSWER: {moves}")
        return state

    return solve


@inspect_ai.task
def tilekeep_benchmark(game: str | None = None, difficulty: str | None = None) -> inspect_ai.Task:
    chosen = set(tilekeep.benchmark(1, game=game, difficulty=difficulty))
    samples = [
        Sample(f"{level.game.rules}\n{level.start()}\n{ASK}", id=number)
        for number, level in enumerate(LEVELS)
        if level in chosen
    ]
    return inspect_ai.Task(samples, solver=generate(), scorer=graded())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as logs:
        task = tilekeep_benchmark(difficulty="easy")
        [log] = inspect_ai.eval(task, model="none", solver=scripted(), log_dir=logs, display="none")
    assert log.results is not None, log.error
    for result in log.results.scores:
        print(f"{result.name}: {result.metrics['mean'].value:.0%} of {len(task.dataset)} levels")
