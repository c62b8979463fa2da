"""PyTorch is large, so only `scripts/test-python.sh --all` installs what these need."""

import pytest
from gymnasium.utils.env_checker import data_equivalence

import tilekeep

sb3_contrib = pytest.importorskip("sb3_contrib")

from sb3_contrib.common.maskable.evaluation import evaluate_policy  # noqa: E402
from sb3_contrib.common.maskable.utils import get_action_masks  # noqa: E402
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor  # noqa: E402

from tilekeep.sb3 import VecEnv  # noqa: E402


def plain(value):
    """Without the differences between NumPy's numbers and Python's."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def test_it_gives_what_stable_baselines_own_vector_gives(kind, rng):
    ours = VecEnv(kind.id, 4, max_episode_steps=12, **kind.options)
    theirs = DummyVecEnv([lambda: kind.make(max_episode_steps=12)] * 4)
    for envs in (ours, theirs):
        envs.seed(3)
        envs.set_options([{"level": 1}, {}, {}, {"level": 0}])
    assert data_equivalence(ours.reset(), dict(theirs.reset()), exact=True)
    endings = 0
    for actions in rng.integers(4, size=(40, 4)):
        result, expected = ours.step(actions), theirs.step(actions)
        assert data_equivalence(result[:3], (dict(expected[0]), *expected[1:3]), exact=True)
        assert plain(result[3]) == plain(expected[3])
        assert plain(ours.reset_infos) == plain(theirs.reset_infos)
        assert (get_action_masks(ours) == get_action_masks(theirs)).all()
        endings += result[2].sum()
    assert endings >= 12
    assert ours.env_method("state", indices=2) == theirs.env_method("state", indices=2)


def test_maskable_ppo_runs_on_it_and_makes_only_legal_moves():
    # No 16 moves can end this raid, whatever the policy draws.
    levels = [tilekeep.parse("0 0  t 9 9  e", game="clash")]
    envs = VecEnv("tilekeep/Clash-v0", 2, levels=levels, max_episode_steps=20)
    model = sb3_contrib.MaskablePPO(
        "MultiInputPolicy", VecMonitor(envs), n_steps=16, batch_size=32, n_epochs=1, device="cpu"
    )
    model.learn(32)
    assert [len(state.moves) for state in envs.env_method("state")] == [16, 16]
    returns, _ = evaluate_policy(model, VecMonitor(envs), 2, return_episode_rewards=True)
    assert len(returns) == 2


def test_it_renders_every_environment():
    level = tilekeep.parse("#@ *#")
    envs = VecEnv("tilekeep/Labyrinth-v1", 4, levels=[level], render_mode="rgb_array")
    envs.reset()
    height, width, _ = level.start().picture().shape
    assert envs.render().shape == (2 * height, 2 * width, 3)


def test_misuse_raises_an_ordinary_exception():
    with pytest.raises(TypeError, match="copy"):
        VecEnv("tilekeep/Expedition-v0", copy=False)
    envs = VecEnv("tilekeep/Expedition-v0", num_levels=1)
    assert not envs.has_attr("missing")
    with pytest.raises(AttributeError, match="cannot be set"):
        envs.set_attr("levels", [])
    envs.set_options({"levle": 0})
    with pytest.raises(ValueError, match="levle"):
        envs.reset()
