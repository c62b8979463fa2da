#!/usr/bin/env bash
# Builds the wheel to hand out for this platform, plays it in a clean environment outside the
# checkout, and only then puts it in dist/.
# This also runs under Git Bash, and with macOS's bash 3.2 and BSD tools.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "$checkout/python/LICENSE-THIRD-PARTY"' EXIT

cd python
options=(--locked --release --out "$scratch")
if [[ $(rustc --print host-tuple) == *-linux-gnu ]]; then
    # Zig links against glibc 2.17, and maturin refuses the tag if the library needs anything newer.
    options+=(--zig --compatibility manylinux2014 --auditwheel check)
fi
../scripts/licences.sh >LICENSE-THIRD-PARTY
../scripts/with-tools.sh maturin build "${options[@]}"

(
    cd "$scratch"
    python3 -m venv venv
    PATH=$PWD/venv/bin:$PWD/venv/Scripts:$PATH
    python -m pip install --quiet --require-virtualenv --disable-pip-version-check --only-binary :all: ./*.whl
    python -I - <<'PYTHON'
import gymnasium
import numpy as np
import tilekeep

for name in ["Clash-v0", "Labyrinth-v1", "Rogue-v0"]:
    envs = gymnasium.make_vec(f"tilekeep/{name}", 1, difficulty="easy", num_levels=1)
    envs.reset(seed=0)
    done = False
    while not done:
        values = envs.action_values()
        *_, ended, cut_short, infos = envs.step(np.where(values < 0, np.inf, values).argmin(axis=1))
        done = ended[0] or cut_short[0]
    assert infos["won"][0] and infos["turns"][0] == infos["par"][0], (name, infos)

env = gymnasium.make("tilekeep/Expedition-v0", num_levels=1, render_mode="rgb_array")
env.reset(seed=0)
env.step(0)
assert env.render().any()
print(f"tilekeep {tilekeep.__version__}: three games won at par, and an expedition drawn")
PYTHON
)
mkdir -p "$checkout/dist"
mv "$scratch"/*.whl "$checkout/dist"
