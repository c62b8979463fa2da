import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor

from tilekeep.sb3 import Features, VecEnv


def train(game: str, seed: int = 0, steps: int = 1_500_000) -> MaskablePPO:
    envs = VecEnv(game, 256, difficulty="easy", num_levels=2000, max_episode_steps=50)
    net = {"features_extractor_class": Features, "activation_fn": torch.nn.ReLU}
    model = MaskablePPO(
        "MultiInputPolicy", envs, policy_kwargs=net | {"net_arch": {"pi": [128, 64], "vf": [64]}},
        n_steps=8, batch_size=512, n_epochs=2, learning_rate=lambda left: 0.003 * left,
        gamma=0.95, gae_lambda=0.8, ent_coef=0.04, seed=seed, device="cpu",
    )  # fmt: skip
    return model.learn(steps)


def wins(model: MaskablePPO, game: str) -> float:
    unseen = VecMonitor(VecEnv(game, 200, difficulty="easy", split="test"))
    returns, _ = evaluate_policy(model, unseen, 200, False, return_episode_rewards=True)
    return float((torch.tensor(returns) > 0).float().mean())


if __name__ == "__main__":
    print(f"{wins(train('tilekeep/Clash-v0'), 'tilekeep/Clash-v0'):.0%} of unseen raids won")
