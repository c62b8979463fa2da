import copy
import multiprocessing
import pickle
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import tilekeep


def mazes(count, **options):
    return gymnasium.make_vec("tilekeep/Labyrinth-v0", count, difficulty="easy", **options)


def reported(info):
    """Only what `info` says that it has."""
    return {
        key: reported(value) if isinstance(value, dict) else list(value[info[f"_{key}"]])
        for key, value in info.items()
        if not key.startswith("_")
    }


def assert_same(ours, theirs):
    assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
    assert data_equivalence(reported(ours[-1]), reported(theirs[-1]), exact=True)


def test_make_vec_gives_the_native_environment():
    envs = gymnasium.make_vec("tilekeep/Expedition-v0")
    assert isinstance(envs, tilekeep.VectorEnv)
    assert envs.reset()[0] in envs.observation_space
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_gives_what_gymnasiums_own_vector_environment_gives(kind, mode, rng):
    ours = kind.make_vec(5, max_episode_steps=25, autoreset_mode=mode)
    theirs = kind.make_vec(
        5, max_episode_steps=25, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}
    )
    assert ours.observation_space == theirs.observation_space
    assert_same(ours.reset(seed=7), theirs.reset(seed=7))
    endings = 0
    for actions in rng.integers(5 if kind.game.scored else 4, size=(80, 5)):
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        ended = result[2] | result[3]
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            assert_same(*(envs.reset(options={"reset_mask": ended}) for envs in (ours, theirs)))
    assert endings >= 15


def test_the_number_of_threads_changes_nothing(kind, rng):
    alone, *others = (kind.make_vec(150, max_episode_steps=9, num_threads=it) for it in (1, 2, 5))
    first = alone.reset(seed=1)
    assert all(data_equivalence(first, envs.reset(seed=1), exact=True) for envs in others)
    for actions in rng.integers(len(kind.game.actions), size=(30, 150)):
        result = alone.step(actions)
        assert all(data_equivalence(result, envs.step(actions), exact=True) for envs in others)


def test_following_the_solver_earns_one_on_every_level(solvable):
    envs = solvable.make_vec(6)
    envs.reset(seed=0)
    plans = [envs.state(index).solve().moves for index in range(6)]
    earned = np.zeros(6)
    for turn in range(max(map(len, plans))):
        actions = [solvable.game.actions.index(plan[turn : turn + 1]) for plan in plans]
        earned += envs.step(actions)[1] * [turn < len(plan) for plan in plans]
    assert list(earned) == [1] * 6


def test_a_step_leaves_earlier_results_as_they_were():
    envs = mazes(4)
    planes = envs.reset(seed=0)[0]["planes"]
    kept = planes.copy()
    for action in range(4):
        latest = envs.step([action] * 4)[0]["planes"]
    assert np.array_equal(planes, kept)
    assert not np.array_equal(latest, kept)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_without_copy_the_same_results_go_into_the_same_arrays(kind, mode, rng):
    usual, envs = (
        kind.make_vec(5, max_episode_steps=7, autoreset_mode=mode, copy=it) for it in (True, False)
    )
    usual.reset(seed=0)
    first, _ = envs.reset(seed=0)
    for actions in rng.integers(len(kind.game.actions), size=(20, 5)):
        result = envs.step(actions)
        assert_same(result, usual.step(actions))
        assert all(np.shares_memory(result[0][key], first[key]) for key in first)
    with pytest.raises(ValueError, match="read-only"):
        first["planes"][0] = 0
    with pytest.raises(ValueError, match="read-only"):
        result[-1]["_won"][0] = False


def test_a_steps_dicts_are_the_callers_own_without_copy_too():
    envs = tilekeep.VectorEnv("labyrinth", 2, style="classic", num_levels=2, copy=False)
    envs.reset(seed=0)
    observation, *_, info = envs.step([0, 0])
    keys = set(observation), set(info)
    observation.clear()
    info["episode"] = None
    observation, *_, info = envs.step([0, 0])
    assert (set(observation), set(info)) == keys


def built_in(game):
    """Levels with what these pools lack: troops, towers, boulders, crushed chests and a crowd."""
    names = {"clash": ["full-muster", "big-friend"], "rogue": [], "labyrinth": []}[game]
    crowd = "@..#" + "MM." * 10 + "\n..*" + "#" * 31
    texts = {"labyrinth": ["@ O  * M\n M*  > H\n  O * M ", crowd]}.get(game, [])
    return [*map(tilekeep.load, names), *map(tilekeep.parse, texts)]


@pytest.mark.parametrize("copies", [False, True])
@pytest.mark.parametrize("window", [None, (5, 4), (23, 45)])
@pytest.mark.parametrize(
    ("game", "rules"),
    [("clash", 1), ("labyrinth", 1), ("rogue", 1), *(("expedition", it) for it in (1, 2, 3))],
)
def test_the_arrays_are_always_those_of_a_fresh_observation(game, rules, window, copies, rng):
    levels = tilekeep.Pool(game, size=4, rules=rules)[:]
    levels += [] if game == "expedition" else built_in(game)
    envs = tilekeep.VectorEnv(
        game, 12, rules=rules, levels=levels, window=window, copy=copies, max_episode_steps=90
    )
    observation, info = envs.reset(seed=0)
    actions = envs.game.actions
    for _ in range(200):
        for index in range(envs.num_envs):
            state = envs.state(index)
            fresh = state.observe(observation["planes"].shape[2:])
            assert all(np.array_equal(observation[key][index], fresh[key]) for key in fresh)
            legal = state.legal_moves() or actions
            assert list(info["action_mask"][index]) == [letter in legal for letter in actions]
        weights = (1 + rng.random(info["action_mask"].shape)) * info["action_mask"]
        observation, *_, info = envs.step(weights.argmax(axis=1))


@pytest.mark.parametrize("seed", [None, 0, 12345])
def test_as_many_environments_as_levels_begin_on_them_all(seed):
    envs = mazes(200, split="test")
    assert sorted(envs.reset(seed=seed)[1]["level"]) == list(range(200))
    assert sorted(envs.reset()[1]["level"]) == list(range(200))


def test_np_random_decides_the_levels():
    def levels(seed):
        envs.np_random = np.random.default_rng(seed)
        return list(envs.reset()[1]["level"])

    envs = mazes(3)
    assert levels(1) == levels(1) != levels(2)


def test_each_environment_can_be_sent_to_a_level_or_a_state():
    envs = mazes(3)
    assert list(envs.reset(options={"level": 7})[1]["level"]) == [7, 7, 7]
    assert list(envs.reset(options={"level": np.array([5, 0, 5])})[1]["level"]) == [5, 0, 5]
    state = envs.levels[9].start().after("w")
    envs.reset(options={"state": state, "reset_mask": np.array([False, True, False])})
    _, info = envs.reset(options={"state": [None, None, state], "reset_mask": [False, False, True]})
    assert (list(info["level"]), list(info["par"])) == ([5, -1, -1], [0, 0, 0])
    assert envs.state(1) == envs.state(2) == state


@pytest.mark.parametrize("keeps_arrays", [False, True])
def test_a_copy_plays_on_as_the_original_does(kind, keeps_arrays, rng):
    envs = kind.make_vec(3, max_episode_steps=4, copy=not keeps_arrays)
    envs.reset(seed=3)
    envs.step([1, 2, 3])
    copies = [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    for actions in rng.integers(4, size=(12, 3)):
        expected = copy.deepcopy(envs.step(actions))
        assert all(data_equivalence(it.step(actions), expected, exact=True) for it in copies)
    expected = envs.reset()
    assert all(data_equivalence(it.reset(), expected, exact=True) for it in copies)


def test_seeds_may_be_listed_or_left_out():
    def levels(seed):
        return list(mazes(20).reset(seed=seed)[1]["level"])

    assert levels(5) == levels(list(range(5, 25))) == levels(np.int64(5))
    assert len({tuple(levels(None)) for _ in range(10)}) > 1


def test_wrappers_flatten_normalise_and_record():
    envs = wrappers.FlattenObservation(mazes(3, max_episode_steps=2, render_mode="ansi"))
    envs = wrappers.NormalizeReward(wrappers.RecordEpisodeStatistics(envs))
    envs = wrappers.DictInfoToList(envs)
    envs.reset(seed=0)
    envs.step(np.zeros(3, int))
    observations, *_, infos = envs.step(np.zeros(3, int))
    assert observations in envs.observation_space
    assert [info["episode"]["l"] for info in infos] == [2, 2, 2]
    assert ["@" in text for text in envs.render()] == [True] * 3


def test_another_thread_runs_during_a_step():
    envs, actions = mazes(4096, num_threads=1), np.zeros(4096, np.int64)
    envs.reset(seed=0)
    stepping, seen = threading.Event(), []
    watcher = threading.Thread(target=lambda: stepping.wait() and seen.append(True))
    interval = sys.getswitchinterval()
    # With this, a thread gets its turn only when the GIL is given up.
    sys.setswitchinterval(1000)
    try:
        watcher.start()
        stepping.set()
        assert any(envs._batch.step(actions, False, None) and seen for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)
        watcher.join()


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_step_without_its_parents_threads():
    envs = mazes(128, num_threads=2)
    envs.reset(seed=0)
    child = multiprocessing.get_context("fork").Process(target=envs.step, args=([0] * 128,))
    child.daemon = True
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, ">i8"])
def test_actions_may_be_any_array_of_integers(dtype):
    envs = mazes(2)
    envs.reset(seed=0)
    envs.step(np.array([[1, 0], [2, 0]], dtype)[:, 0])
    assert [envs.state(index).moves for index in range(2)] == ["d", "s"]


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 5], ValueError, "no action 5"),
        ([0, -1], ValueError, "no action -1"),
        ([0], ValueError, "shape"),
        (0, ValueError, "shape"),
        ([0.0, 1.0], TypeError, "integers"),
        (None, TypeError, "integers"),
    ],
)
def test_bad_actions_step_no_environment(actions, error, message):
    envs = mazes(2)
    envs.reset(seed=0)
    with pytest.raises(error, match=message):
        envs.step(actions)
    assert envs.state(0).moves == ""


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda: mazes(0), ValueError),
        (lambda: mazes(10**12), ValueError),
        (lambda: mazes(2, num_threads=0), ValueError),
        (lambda: mazes(2, max_episode_steps=0), ValueError),
        (lambda: mazes(2, autoreset_mode="sometimes"), ValueError),
        (lambda: mazes(2, render_mode="human"), ValueError),
        (lambda: mazes(2).step([0, 0]), ResetNeeded),
        (lambda: mazes(2).reset(seed=[1]), ValueError),
        (lambda: mazes(2).reset(options={"level": [1, 2, 3]}), ValueError),
        (lambda: mazes(2).action_values(), ResetNeeded),
        (lambda: mazes(2).reset(seed=[1, -1]), ValueError),
        (lambda: mazes(2).reset(options={"reset_mask": [True]}), ValueError),
        (lambda: mazes(2).reset(options={"reset_mask": [True, False]}), ResetNeeded),
    ],
)
def test_misuse_raises_an_ordinary_exception(misuse, error):
    with pytest.raises(error):
        misuse()


def test_a_closed_environment_says_so():
    envs = mazes(2)
    envs.reset()
    envs.close()
    with pytest.raises(ClosedEnvironmentError):
        envs.step([0, 0])
