#!/usr/bin/env bash
# Prints the licences of other people's crates in a build. The arguments choose it, as for `cargo tree`.
set -euo pipefail

echo "Tilekeep is built with Rust's standard library (MIT OR Apache-2.0) and with these crates."
cargo tree --locked --color never --edges normal,no-proc-macro --prefix none --format '{p} {l} {r}' "$@" |
    grep -v '^tilekeep' | sed 's/ (\*)$//' | LC_ALL=C sort -u |
    while read -r crate version terms; do
        printf '\n======== %s %s: %s\n' "$crate" "$version" "$terms"
        # A crate may have been fetched from several mirrors, and one copy will do.
        sources=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}")
        find "${sources[0]}" -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
            ! -name '*.rs' | LC_ALL=C sort |
            while read -r text; do
                echo
                cat "$text"
            done
    done
