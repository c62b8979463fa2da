#!/usr/bin/env bash
# Installs the program in each way, or in those named, and plays each result outside the checkout:
#
#     scripts/test-install.sh [archive] [git] [crates]
#
# The archive stays in dist/. `git` installs the last commit.
# This also runs under Git Bash, and with macOS's bash 3.2 and BSD tools.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
package=$(cargo pkgid --locked)
version=${package##*[#@]}
# One build folder, so that the dependencies are compiled once.
mkdir -p "${CARGO_TARGET_DIR:=target}"
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR TILEKEEP_HOME=$scratch/home

fail() {
    echo "error: $1" >&2
    exit 1
}

# play PROGRAM: uses everything that is built into it.
play() (
    cd "$scratch"
    [[ $("$1" --version) == "tilekeep $version" ]] || fail "$1 is not version $version"
    "$1" window --help >/dev/null
    levels=()
    for level in "$checkout"/levels/{clash/*.in,labyrinth/*.txt,rogue/*.txt}; do
        levels+=("$(basename "${level%.*}")")
    done
    "$1" check --strict "${levels[@]}" >/dev/null
    "$1" solve first-raid | tail -n 1 | "$1" clash first-raid | grep VICTORY >/dev/null
    for pack in "$checkout"/packs/*/pack.toml; do
        "$1" render first-raid --out level.png --pack "$(basename "$(dirname "$pack")")"
        rm level.png
    done
    "$1" judge -- "$1" clash >/dev/null
    echo 'int main(void) { again: goto again; }' >loop.c
    grep goto <<<"$("$1" style loop.c)" >/dev/null || fail "$1 cannot read C"
    echo "${#levels[@]} levels proven, one won, every pack drawn, a program judged and its style read"
)

# check_links FOLDER: a link in the docs must not lead to a file that was left out.
check_links() {
    local page link
    for page in "$1"/*.md "$1"/docs/*.md; do
        while read -r link; do
            [[ $link == https:* || -e ${page%/*}/$link ]] || fail "${page#"$1"/} links to $link, which is left out"
        done < <(grep -oE '\]\([^)#]+' "$page" | cut -c 3-)
    done
}

check_glibc() {
    local newest
    newest=$(objdump --private-headers "$1" | grep -oE 'GLIBC_[0-9.]+' | sort --version-sort | tail -n 1)
    printf '%s\n' "$newest" GLIBC_2.17 | sort --version-sort --check=quiet || fail "$1 needs $newest"
}

from_archive() {
    local archive root program
    archive=$(scripts/release.sh)
    if [[ $archive == *.zip ]]; then
        root=$scratch/unpacked
        program=$root/tilekeep.exe
        unzip -q "$archive" -d "$root"
    else
        root=$scratch/$(basename "$archive" .tar.gz)
        program=$root/bin/tilekeep
        tar -xzf "$archive" -C "$scratch"
    fi
    if [[ $archive == *-linux-gnu.* ]]; then check_glibc "$program"; fi
    check_links "$root"
    play "$program"
}

# The two builds from source are not optimised, as they show only that no file is missing.
from_git() (
    cd "$scratch"
    cargo install --quiet --debug --locked --git "file://$checkout" --root from-git tilekeep
    play "$scratch/from-git/bin/tilekeep"
)

from_crates() (
    cargo package --quiet --locked --workspace --no-verify --allow-dirty
    mkdir "$scratch/crates"
    cd "$scratch/crates"
    # Unpublished crates cannot find each other, so a patch points each at its unpacked package.
    patches=()
    for crate in "$CARGO_TARGET_DIR"/package/*-"$version".crate; do
        tar -xzf "$crate"
        folder=$(basename "$crate" .crate)
        [[ -s $folder/LICENSE-MIT && -s $folder/LICENSE-APACHE ]] || fail "$folder lacks a licence"
        patches+=(--config "patch.crates-io.${folder%-"$version"}.path=\"$PWD/$folder\"")
    done
    cargo install --quiet --debug --path "tilekeep-$version" --root ../from-crates "${patches[@]}"
    play "$scratch/from-crates/bin/tilekeep"
)

(($#)) || set -- archive git crates
for way; do
    case $way in
        archive | git | crates)
            echo "-- $way"
            "from_$way"
            ;;
        *)
            echo "usage: $0 [archive] [git] [crates]" >&2
            exit 2
            ;;
    esac
done
