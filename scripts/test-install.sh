#!/usr/bin/env bash
# Installs the last commit in each of the three ways, and plays each result outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# One build folder, so that the dependencies are compiled once.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

plays() (
    cd "$scratch"
    levels=()
    for level in "$checkout"/levels/{clash/*.in,labyrinth/*.txt,rogue/*.txt}; do
        levels+=("$(basename "${level%.*}")")
    done
    "$1" check --strict "${levels[@]}" >/dev/null
    "$1" solve first-raid | tail -n 1 | "$1" clash first-raid | grep VICTORY >/dev/null
    for pack in "$checkout"/packs/*/pack.toml; do
        "$1" render first-raid --out level.png --pack "$(basename "$(dirname "$pack")")"
    done
    echo "$2: ${#levels[@]} levels proven, one won, every pack drawn"
)

tar -xzf "$(scripts/release.sh)" -C "$scratch"
plays "$scratch"/tilekeep-*/bin/tilekeep "release archive"

(cd "$scratch" && cargo install --quiet --locked --git "file://$checkout" --root from-git tilekeep)
plays "$scratch/from-git/bin/tilekeep" "cargo install --git"

# Unpublished crates cannot find each other, so a patch points each at its unpacked package.
rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --locked --workspace --no-verify --allow-dirty
mkdir "$scratch/crates"
patches=()
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$package" -C "$scratch/crates"
    folder=$(basename "$package" .crate)
    patches+=(--config "patch.crates-io.${folder%-*}.path=\"$scratch/crates/$folder\"")
done
(cd "$scratch" && cargo install --quiet --path crates/tilekeep-[0-9]* --root from-crates "${patches[@]}")
plays "$scratch/from-crates/bin/tilekeep" "packaged crates"
