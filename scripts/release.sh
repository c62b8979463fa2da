#!/usr/bin/env bash
# Builds dist/tilekeep-VERSION-TARGET.tar.gz for this machine, and prints its path.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --locked --release
tilekeep=${CARGO_TARGET_DIR:-target}/release/tilekeep
name=$("$tilekeep" --version | tr ' ' -)-$(rustc --print host-tuple)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/$name

mkdir -p "$root"/{bin,share/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}}
cp "$tilekeep" "$root/bin"
cp -R README.md ARCHITECTURE.md CONTRIBUTING.md LICENSE-* docs "$root"
"$tilekeep" man "$root/share/man/man1"
"$tilekeep" completions bash >"$root/share/bash-completion/completions/tilekeep"
"$tilekeep" completions zsh >"$root/share/zsh/site-functions/_tilekeep"
"$tilekeep" completions fish >"$root/share/fish/vendor_completions.d/tilekeep.fish"

# The binary holds other people's crates, so their licences travel with it.
shopt -s nullglob
cargo tree --locked --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
    grep -v '^tilekeep' | sed 's/ (\*)$//' | sort -u |
    while read -r crate version licence; do
        printf '\n======== %s %s: %s\n\n' "$crate" "$version" "$licence"
        for text in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}"/{LICEN[CS]E,COPYING}*; do
            if [[ -f $text ]]; then cat "$text"; fi
        done
    done >"$root/LICENSE-THIRD-PARTY"

mkdir -p dist
tar -czf "dist/$name.tar.gz" -C "$stage" "$name"
echo "dist/$name.tar.gz"
