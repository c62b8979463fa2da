#!/usr/bin/env bash
# Builds the wheel into dist/, installs it in a clean environment outside the checkout, and tests it there.
# With --all it also installs Stable-Baselines3, Inspect AI and Ray, which take gigabytes, and runs their tests;
# and it deals all the seeds of deals.json again.
set -euo pipefail
case ${1-} in
    "") extras="test" ;;
    --all) extras=test,sb3,examples ;;
    *)
        echo "usage: $0 [--all]" >&2
        exit 2
        ;;
esac
cd "$(dirname "$0")/../python"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -c 'import ensurepip' 2>/dev/null || ../scripts/install-packages.sh python3 python3-venv
python3 -m venv "$scratch/venv"
PATH=$scratch/venv/bin:$PATH

cargo fmt --check
cargo clippy --locked -- -D warnings
rm -f ../dist/tilekeep-*.whl
pip wheel --quiet --no-deps --wheel-dir ../dist .
pip install --quiet "$(echo ../dist/tilekeep-*-abi3-*.whl)[$extras]"

ruff format --check --config pyproject.toml . ../scripts
ruff check --config pyproject.toml . ../scripts
mypy --cache-dir "$scratch/mypy"

[[ $extras == test ]] || python ../scripts/deal-levels.py | diff - package/tilekeep/deals.json

mkdir "$scratch"/{python,docs}
cp -r pyproject.toml tests examples "$scratch/python"
cp ../docs/python.md "$scratch/docs"
cd "$scratch/python"
python -m mypy.stubtest tilekeep._native
pytest --quiet
