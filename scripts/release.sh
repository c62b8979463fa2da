#!/usr/bin/env bash
# Builds the download for a Rust target, or for this machine, and prints its path:
#
#     scripts/release.sh [TARGET]
#
# It is dist/tilekeep-VERSION-TARGET.tar.gz, or .zip for Windows.
# This also runs under Git Bash, and with macOS's bash 3.2 and BSD tools.
set -euo pipefail
cd "$(dirname "$0")/.."

if (($# > 1)) || [[ ${1:-} == -* ]]; then
    echo "usage: $0 [TARGET]" >&2
    exit 2
fi
host=$(rustc --print host-tuple)
target=${1:-$host}
package=$(cargo pkgid --locked)
name=tilekeep-${package##*[#@]}-$target
built=${CARGO_TARGET_DIR:-target}/$target/release
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/files

build() {
    case $target in
        *-linux-gnu)
            # Zig links against the oldest glibc that Rust supports, whichever one this machine has.
            scripts/with-tools.sh cargo-zigbuild zigbuild --locked --release --target "$target.2.17"
            ;;
        *-windows-msvc)
            # Otherwise it needs vcruntime140.dll, which Windows does not come with.
            cargo build --locked --release --target "$target" \
                --config "target.$target.rustflags = ['-Ctarget-feature=+crt-static']"
            ;;
        *)
            cargo build --locked --release --target "$target"
            ;;
    esac
}

# Runs the program, or a build for this machine if the download is for another.
tilekeep() {
    if [[ $target == "$host" ]]; then
        "$built/tilekeep" "$@"
    else
        cargo run --quiet --locked -- "$@"
    fi
}

# The code and the pages about it are left out, so a link to them keeps only its words.
copy_docs() {
    local page code='(\.\./)?(ARCHITECTURE|CONTRIBUTING|crates/|examples/|python/|scripts/)'
    cp -R LICENSE-* docs "$root"
    for page in README.md CHANGELOG.md docs/*.md; do
        sed -E 's,\[([^]]*)\]\('"$code"'[^)]*\),\1,g' "$page" >"$root/$page"
    done
}

lay_out_prefix() {
    mkdir -p "$root"/{bin,share/{bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}}
    cp "$built/tilekeep" "$root/bin"
    tilekeep man "$root/share/man/man1" >&2
    tilekeep completions bash >"$root/share/bash-completion/completions/tilekeep"
    tilekeep completions zsh >"$root/share/zsh/site-functions/_tilekeep"
    tilekeep completions fish >"$root/share/fish/vendor_completions.d/tilekeep.fish"
}

# pack FILE FOLDER: Git writes both kinds of archive on every system, and records no owner's name.
pack() (
    export GIT_DIR=$stage/git GIT_WORK_TREE=$root GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    git init --quiet
    git add --all --force
    mkdir -p dist
    git -c tar.umask=022 archive --output "$PWD/$1" --prefix "$2" "$(git write-tree)"
    echo "$1"
)

build
mkdir "$root"
copy_docs
scripts/licences.sh --package tilekeep --target "$target" >"$root/LICENSE-THIRD-PARTY"

if [[ $target == *-windows-* ]]; then
    # Explorer unpacks a zip into a folder of its own, so the program is at the top.
    cp "$built/tilekeep.exe" "$root"
    pack "dist/$name.zip" ""
else
    lay_out_prefix
    pack "dist/$name.tar.gz" "$name/"
fi
