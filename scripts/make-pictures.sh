#!/usr/bin/env bash
# Draws the pictures that the README and the docs show. It needs no display.
set -euo pipefail
cd "$(dirname "$0")/../docs/pictures"

tilekeep() {
    cargo run --locked --quiet -- "$@"
}

screen() {
    tilekeep render --out "$1" --screen 1280x800 "${@:2}"
}

screen clash.png walled-keep.in --keys dwdwxdwdt
screen contrast.png walled-keep.in --keys dwdwxdwdt --pack contrast
screen labyrinth.png pillared-hall --keys th
screen rogue.png great-halls
screen menu.png
tilekeep render --out phone.png --screen 390x664 --touch long-shot --keys 2w
tilekeep replay walled-keep.replay --gif clash.gif
