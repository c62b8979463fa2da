import copy
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

import tilekeep

CORRIDOR = "######\n#@  *#\n######\n"


def corridor(**options):
    return gymnasium.make("tilekeep/Labyrinth-v1", levels=[tilekeep.parse(CORRIDOR)], **options)


def play(env, moves):
    return [env.step(env.unwrapped.game.actions.index(move)) for move in moves]


@pytest.mark.parametrize(
    "name", ["Clash-v0", "Labyrinth-v0", "Labyrinth-v1", "Rogue-v0", "Expedition-v0"]
)
def test_each_game_needs_only_its_name(name):
    env = gymnasium.make(f"tilekeep/{name}")
    observation, info = env.reset(seed=0)
    assert observation in env.observation_space
    assert env.action_space.sample(info["action_mask"]) in np.flatnonzero(info["action_mask"])


def test_gymnasiums_checker_has_no_complaint(kind):
    check_env(kind.make().unwrapped)


def test_wrappers_flatten_stack_and_record(kind):
    env = wrappers.FlattenObservation(kind.make(max_episode_steps=5, render_mode="rgb_array_list"))
    env = wrappers.RecordEpisodeStatistics(wrappers.FrameStackObservation(env, 3))
    env.reset(seed=0)
    ended = False
    while not ended:
        observation, _, terminated, truncated, info = env.step(1)
        assert observation in env.observation_space
        ended = terminated or truncated
    assert len(env.render()) == info["episode"]["l"] + 1


def test_the_mask_allows_exactly_the_actions_that_make_a_move(kind, rng):
    env = kind.make(max_episode_steps=-1).unwrapped
    _, info = env.reset(seed=0)
    for action in rng.integers(env.action_space.n, size=500):
        before, allowed = env.state(), info["action_mask"][action]
        observation, _, terminated, _, info = env.step(action)
        assert env.state().moves == before.moves + kind.game.actions[action] * allowed
        assert observation in env.observation_space
        if terminated:
            _, info = env.reset()


def test_an_observation_shows_the_board_from_the_top_left():
    env = corridor(window=(4, 7))
    env.reset()
    observation = play(env, "d")[0][0]
    names = np.array(env.unwrapped.game.planes["piece"])[observation["planes"][0]]
    assert list(names[1]) == ["wall", "floor", "player", "floor", "chest", "wall", "outside"]
    assert set(names[3]) == {"outside"}
    assert list(observation["player"]) == [1, 2]


def test_a_small_window_follows_the_player(kind, rng):
    state = kind.pool()[0].start()
    while not state.done and len(state.moves) < 40:
        whole, part = state.observe(), state.observe((3, 4))
        top, left = whole["player"] - part["player"]
        assert np.array_equal(part["planes"], whole["planes"][:, top : top + 3, left : left + 4])
        state.step(rng.choice(state.legal_moves()))


def test_an_amount_too_large_for_a_byte_is_kept():
    level = tilekeep.parse("5 0  U 17  t 9 9  e", game="clash")
    plane = list(level.game.planes).index("troop_health")
    assert level.start().observe()["planes"][plane, 5, 0] == 270
    envs = tilekeep.VectorEnv("clash", levels=[level])
    observations, _ = envs.reset()
    assert observations["planes"][0, plane, 5, 0] == 270
    assert observations in envs.observation_space


def test_every_array_has_a_type_that_pytorch_can_add_to(kind):
    observation, _ = kind.make().reset()
    assert {array.dtype.name for array in observation.values()} <= {"uint8", "int16", "int32"}


def test_an_observation_does_not_give_the_dice_away():
    maze = "#########\n#@  M  *#\n#########\n"
    first, second = (tilekeep.parse(maze, seed=seed).start() for seed in (1, 2))
    assert first != second
    assert data_equivalence(first.observe(), second.observe(), exact=True)
    assert str(first) == str(second)
    assert np.array_equal(first.picture(), second.picture())


@pytest.mark.parametrize(("moves", "reward"), [("ddd", 1.0), ("wwwddd", 0.5)])
def test_a_win_pays_par_over_turns(moves, reward):
    env = corridor()
    env.reset()
    *earlier, (_, last, terminated, truncated, info) = play(env, moves)
    assert (last, terminated, truncated) == (reward, True, False)
    assert (info["won"], info["turns"], info["par"]) == (True, len(moves), 3)
    assert not any(step[1] for step in earlier)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_scored_games_return_is_its_score():
    env = gymnasium.make("tilekeep/Expedition-v0")
    env.action_space.seed(0)
    scores = []
    for seed in range(20):
        _, info = env.reset(seed=seed)
        total, ended = 0, False
        while not ended:
            _, reward, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
            total += reward
        assert total == info["score"]
        scores.append(total)
    assert max(scores) > 0


def test_an_episode_is_truncated_after_200_steps():
    env = corridor()
    env.reset()
    assert [step[3] for step in play(env, "w" * 200)] == [False] * 199 + [True]


def test_rendering_gives_text_and_frames_of_one_size(kind):
    text, picture = kind.make(render_mode="ansi"), kind.make(render_mode="rgb_array")
    rows, cols = picture.observation_space["planes"].shape[1:]
    for level in range(2):
        text.reset(options={"level": level})
        picture.reset(options={"level": level})
        assert text.render() == str(kind.pool()[level].start())
        assert picture.render().shape == (32 * (rows + 2), 32 * (cols + 2), 3)
        assert len(np.unique(picture.render()[::5, ::5].reshape(-1, 3), axis=0)) > 5


def test_a_copy_of_an_environment_plays_on_as_the_original_does(kind):
    env = kind.make()
    env.reset(seed=3)
    env.step(1)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    expected = env.step(2), env.reset()
    assert all(data_equivalence((it.step(2), it.reset()), expected, exact=True) for it in copies)


def test_environments_that_the_first_release_pickled_play_on():
    begun, fresh = pickle.loads((Path(__file__).parent / "envs-1.pickle").read_bytes())
    observation, reward, terminated, _, info = play(begun, "dd")[-1]
    assert (reward, terminated, info["turns"], info["level"]) == (1, True, 3, 1)
    assert observation in begun.observation_space
    assert fresh.reset(seed=0)[0]["planes"].shape[1:] == (3, 3)
    assert (fresh.game, len(fresh.levels)) == (tilekeep.Game("expedition", 2), 2)


@pytest.mark.parametrize(
    ("title", "options", "error", "message"),
    [
        ("Clash", {"difficulty": "brutal"}, ValueError, "expected one of easy, normal, hard"),
        ("Clash", {"dificulty": "easy"}, ValueError, "not 'dificulty'"),
        ("Clash", {"split": "validation"}, ValueError, "'train', 'test'"),
        ("Clash", {"num_levels": 0}, ValueError, "from 1 to 100,000"),
        ("Clash", {"num_levels": 2.5}, TypeError, "whole number"),
        ("Clash", {"reward": "shaped"}, ValueError, "'result', 'regret'"),
        ("Clash", {"budget": 0}, ValueError, "budget must be from 1"),
        ("Clash", {"rules": 9}, ValueError, "no rules of version 9"),
        ("Clash", {"window": 7}, TypeError, r"\(rows, columns\)"),
        ("Clash", {"window": (0, 7)}, ValueError, "window"),
        ("Clash", {"levels": []}, ValueError, "at least one"),
        ("Clash", {"levels": ["first-raid"], "split": "test"}, ValueError, "does not go with"),
        ("Rogue", {"levels": ["first-raid"]}, ValueError, "of Clash, not of Rogue"),
        ("Rogue", {"levels": tilekeep.Pool("clash", difficulty="easy")}, ValueError, "not for"),
        ("Rogue", {"style": "puzzle"}, ValueError, "Rogue has no puzzle style"),
        ("Expedition", {"difficulty": "hard"}, ValueError, "Expedition has no hard difficulty"),
        ("Labyrinth", {"levels": [tilekeep.parse("#####\n#@#*#\n#####")]}, ValueError, "be won"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_bad_option_is_named(make, title, options, error, message):
    with pytest.raises(error, match=message):
        make(f"tilekeep/{title}-v0", **options)


@pytest.mark.parametrize(
    ("action", "error"),
    [(5, ValueError), (-1, ValueError), (2**70, OverflowError), (1.0, TypeError), ("w", TypeError)],
)
def test_an_action_that_does_not_exist_is_refused(action, error):
    env = corridor().unwrapped
    env.reset()
    with pytest.raises(error):
        env.step(action)
    assert env.state().moves == ""


def test_hunts_are_the_default_except_under_the_first_id():
    def style(env):
        return env.unwrapped.levels.style

    assert style(gymnasium.make("tilekeep/Labyrinth-v1")) == "puzzle"
    assert style(tilekeep.Env("labyrinth")) == "puzzle"
    assert style(gymnasium.make("tilekeep/Labyrinth-v0")) == "classic"
    assert style(gymnasium.make("tilekeep/Labyrinth-v0", style="puzzle")) == "puzzle"


def test_an_expedition_has_its_second_rules_unless_others_are_chosen():
    usual = gymnasium.make("tilekeep/Expedition-v0").unwrapped
    games = usual.game, usual.levels[0].game, tilekeep.GAMES["expedition"]
    assert [game.rules_version for game in games] == [2, 2, 2]
    first = gymnasium.make("tilekeep/Expedition-v0", rules=1)
    assert first.reset(seed=0)[0] in first.observation_space
    assert first.unwrapped.state().level.game == tilekeep.Game("expedition", 1)


def test_a_classic_maze_has_fresh_dice_in_each_episode_and_no_par():
    level = tilekeep.parse("########\n#@ *#  #\n####  M#\n########")
    env, boards = gymnasium.make("tilekeep/Labyrinth-v1", levels=[level]), set()
    env.reset(seed=0)
    for _ in range(20):
        env.reset(options={"level": 0})
        observation, reward, terminated, _, info = play(env, "wwdd")[-1]
        assert (reward, terminated, info["par"]) == (1, True, 0)
        boards.add(observation["planes"].tobytes())
    assert len(boards) > 1


def test_np_random_decides_the_levels():
    def levels(env):
        return [env.reset()[1]["level"] for _ in range(20)]

    env = tilekeep.Env("expedition")
    env.reset(seed=0)
    kept = copy.deepcopy(env.np_random)
    expected = levels(env)
    env.np_random = kept
    assert levels(env) == expected
    env.np_random = np.random.default_rng(1)
    assert levels(env) != expected


def test_a_reset_can_begin_at_a_state():
    env, state = corridor(), tilekeep.State(tilekeep.parse("#@   *#"), "wd")
    _, info = env.reset(options={"state": state})
    assert (info["level"], info["turns"], info["par"]) == (-1, 2, 4)
    assert play(env, "ddd")[-1][1:3] == (4 / 5, True)
    assert state.moves == "wd"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"levle": 0}, ValueError, "'level', 'state'.* not 'levle'"),
        ({"level": 1}, ValueError, "from 0 to 0"),
        ({"state": "ddd"}, TypeError, "must be a State"),
        ({"state": tilekeep.State(tilekeep.parse(CORRIDOR), "ddd")}, ValueError, "is over"),
        ({"state": tilekeep.load("first-raid").start()}, ValueError, "not of Game"),
        ({"state": tilekeep.parse(CORRIDOR).start(), "level": 0}, ValueError, "not both"),
    ],
)
@pytest.mark.parametrize("make", [tilekeep.Env, tilekeep.VectorEnv])
def test_a_bad_option_of_reset_is_named(make, options, error, message):
    with pytest.raises(error, match=message):
        make("labyrinth", levels=[tilekeep.parse(CORRIDOR)]).reset(options=options)
