#!/usr/bin/env bash
# Builds for Windows on Linux, and tests the result under Wine. Runs every check, or those named:
#
#     scripts/test-windows.sh [lint] [tests] [examples] [window] [zip]
set -euo pipefail
cd "$(dirname "$0")/.."

(($#)) || set -- lint tests examples window zip
if [[ -z ${CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER:-} ]]; then
    scripts/install-packages.sh xvfb xauth xdotool unzip
    exec scripts/wine.sh xvfb-run --auto-servernum --server-args '-screen 0 1600x1200x24' \
        scripts/test-windows.sh "$@"
fi

readonly target=x86_64-pc-windows-gnu
readonly everything=(--locked --workspace --target "$target")
tilekeep=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/$target/debug/tilekeep.exe")
scratch=$(mktemp -d)
readonly tilekeep scratch
export TILEKEEP_HOME=Z:$scratch/data

# Otherwise Wine starts its services anew for each program, and they hold its pipes open.
wineserver --kill || true
wineserver --wait
wineserver --persistent
trap 'wineserver --kill; rm -rf "$scratch"' EXIT
wine wineboot >/dev/null 2>&1

fail() {
    echo "error: $1" >&2
    exit 1
}

# The tests build the program too, so this costs nothing after them.
build() {
    cargo test "${everything[@]}" --quiet --no-run
}

win_in_the_window() {
    local plan game window
    plan=$(wine "$1" solve first-raid --json | sed -E 's/.*"moves":"([^"]*)".*/\1/')
    rm -rf "$scratch/data"
    timeout 120 wine "$1" window first-raid &
    game=$!
    window=$(timeout 120 xdotool search --sync --onlyvisible --name '^Tilekeep$')
    xdotool windowfocus --sync "$window" type --delay 200 "${plan}q"
    wait "$game" || fail "the window did not close on q"
    grep $'first-raid\t1\t' "$scratch/data/progress.tsv" || fail "the window stored no win"
}

play_the_zip() (
    local zip program
    zip=$(scripts/release.sh "$target" | tail -n 1)
    unzip -q "$zip" -d "$scratch/My Games"
    cd "$scratch/My Games"
    [[ -z $(find . -iname '*.dll') ]] || fail "the zip holds a DLL"
    program=$(find . -name tilekeep.exe)
    # Wine cannot find MinGW's DLLs, so the program would not start if it needed one.
    wine "$program" --version
    wine "$program" generate labyrinth --seed 1 --out mazes
    wine "$program" check mazes
    win_in_the_window "$program"
)

check() {
    case $1 in
        lint)
            cargo clippy "${everything[@]}" --all-targets -- -D warnings
            ;;
        tests)
            cargo test "${everything[@]}" --no-fail-fast
            cargo test "${everything[@]}" --no-fail-fast --test judge --test command -- --ignored
            ;;
        examples)
            if [[ -d ../shared ]]; then
                build
                ../shared/conformance/run wine "$tilekeep" clash
            else
                echo "Not run, as there is no ../shared: the worked examples"
            fi
            ;;
        window)
            build
            win_in_the_window "$tilekeep"
            ;;
        zip)
            play_the_zip
            ;;
        *)
            fail "there is no check called $1"
            ;;
    esac
}

for name; do
    printf '\n== [%d s] Under Wine: %s\n' "$SECONDS" "$name"
    check "$name"
done
