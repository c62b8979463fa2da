#!/usr/bin/env bash
# Runs a command so that Cargo builds for Windows with MinGW, and runs what it built under Wine.
# It installs what is missing.
#
#     scripts/wine.sh cargo run --target x86_64-pc-windows-gnu -- window
set -euo pipefail

readonly target=x86_64-pc-windows-gnu scripts=${0%/*}

if (($# == 0)); then
    echo "usage: scripts/wine.sh COMMAND..." >&2
    exit 2
fi

# Without its preloader, Wine now and then finds an address taken, and fails to start a program.
"$scripts/install-packages.sh" gcc-mingw-w64-x86-64 wine wine64 wine64-preloader >&2
[[ -d $(rustc --print target-libdir --target "$target") ]] || rustup target add "$target"

export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/tilekeep/wine WINEDEBUG=-all
# Or Wine would offer .NET and a browser, add to the desktop's menus, and debug each crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# Wine reads file names in the locale's encoding.
export LC_ALL=C.UTF-8

if [[ ! -d $WINEPREFIX ]]; then
    mkdir -p "$WINEPREFIX"
    DISPLAY='' wine wineboot --init
fi

# Wine gets what it lacks in its own system folder, so that none of it lies beside our program.
add() {
    local built=$WINEPREFIX/drive_c/windows/system32/$1 source=$scripts/wine/${1%.*}.c
    [[ $built -nt $source ]] || x86_64-w64-mingw32-gcc -Wall -Wextra -Werror "${@:2}" -o "$built" "$source"
}
add bcryptprimitives.dll -shared
add cc.exe -municode

exec "$@"
