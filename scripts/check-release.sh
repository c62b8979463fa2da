#!/usr/bin/env bash
# What a release must pass besides .ci/run. Runs every check, or those named:
#
#     scripts/check-release.sh [workflows] [storm] [hints] [examples] [limits] [browsers] [packages]
#                              [wheel] [windows] [python] [fuzz]
set -euo pipefail
cd "$(dirname "$0")/.."

readonly tilekeep=${CARGO_TARGET_DIR:-target}/release/tilekeep

lint_workflows() (
    fetched=${XDG_CACHE_HOME:-$HOME/.cache}/tilekeep/actionlint
    PATH=$PATH:$fetched/bin
    if ! command -v actionlint >/dev/null; then
        if ! command -v micromamba >/dev/null; then
            echo "error: actionlint is missing; install it or micromamba" >&2
            exit 2
        fi
        micromamba create --yes --quiet --prefix "$fetched" --channel conda-forge actionlint
    fi
    actionlint
)

check() {
    case $1 in
        workflows)
            lint_workflows
            ;;
        storm)
            STORM_INPUTS=1000000 cargo test --locked --release --test games storm::
            ;;
        hints)
            cargo test --locked --release --package tilekeep-clash --test clash hints:: -- --ignored
            ;;
        examples)
            cargo build --locked --release --bins --examples
            if [[ -d ../shared ]]; then
                ../shared/conformance/run "$tilekeep" clash
            else
                echo "Not run, as there is no ../shared: the worked examples"
            fi
            ;;
        limits)
            scripts/install-packages.sh time
            cargo build --locked --release
            TILEKEEP=$tilekeep scripts/limits.sh
            ;;
        browsers)
            cargo build --locked --release
            TILEKEEP=$tilekeep scripts/test-web.sh --all-browsers
            ;;
        packages)
            cargo clippy --locked --no-default-features -- -D warnings
            scripts/test-install.sh
            ;;
        wheel)
            scripts/build-wheel.sh
            ;;
        windows)
            scripts/test-windows.sh
            ;;
        python)
            scripts/test-python.sh --all
            ;;
        fuzz)
            scripts/fuzz.sh
            ;;
        *)
            echo "error: there is no check called $1" >&2
            exit 2
            ;;
    esac
}

(($#)) || set -- workflows storm hints examples limits browsers packages wheel windows python fuzz
for name; do
    printf '\n== [%d s] %s\n' "$SECONDS" "$name"
    check "$name"
done
printf '\n== [%d s] Passed\n' "$SECONDS"
