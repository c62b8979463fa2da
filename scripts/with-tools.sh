#!/usr/bin/env bash
# Runs a command with maturin, Zig and cargo-zigbuild on its path: scripts/with-tools.sh COMMAND...
# They are fetched with pip, into a folder of their own.
set -euo pipefail

readonly tools=${XDG_CACHE_HOME:-$HOME/.cache}/tilekeep/build-tools
[[ -f $tools/pyvenv.cfg ]] || python3 -m venv "$tools" >&2
PATH=$tools/bin:$tools/Scripts:$PATH
python -m pip install --quiet --require-virtualenv --disable-pip-version-check \
    maturin==1.17.3 cargo-zigbuild==0.24.1 ziglang==0.17.1 >&2
exec "$@"
