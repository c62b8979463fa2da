#!/usr/bin/env bash
# What a release must pass besides .ci/run. Runs every check, or those named:
#
#     scripts/check-release.sh [storm] [hints] [examples] [browsers] [packages] [python] [fuzz]
set -euo pipefail
cd "$(dirname "$0")/.."

readonly built=${CARGO_TARGET_DIR:-target}
readonly tilekeep=$built/release/tilekeep

check() {
    case $1 in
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
        browsers)
            cargo build --locked --release
            TILEKEEP=$tilekeep scripts/test-web.sh --all-browsers
            ;;
        packages)
            cargo clippy --locked --no-default-features -- -D warnings
            scripts/test-install.sh
            for package in "$built"/package/*.crate; do
                tar --list --file "$package" --wildcards '*/LICENSE-MIT' '*/LICENSE-APACHE'
            done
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

(($#)) || set -- storm hints examples browsers packages python fuzz
for name; do
    printf '\n== [%d s] %s\n' "$SECONDS" "$name"
    check "$name"
done
printf '\n== [%d s] Passed\n' "$SECONDS"
