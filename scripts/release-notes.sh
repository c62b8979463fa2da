#!/usr/bin/env bash
# Prints the changelog's section for a tag: scripts/release-notes.sh vVERSION
# It fails unless the program, the Python package and the changelog all have that version.
set -euo pipefail
cd "$(dirname "$0")/.."

if (($# != 1)); then
    echo "usage: $0 vVERSION" >&2
    exit 2
fi
for manifest in Cargo.toml python/Cargo.toml; do
    package=$(cargo pkgid --locked --manifest-path "$manifest")
    version=${package##*[#@]}
    if [[ $1 != "v$version" ]]; then
        echo "error: the tag is $1, but $manifest needs v$version" >&2
        exit 1
    fi
done

notes=$(awk -v version="$version" '/^## / { inside = $2 == version; next } inside' CHANGELOG.md)
if [[ -z $notes ]]; then
    echo "error: CHANGELOG.md has no section headed '## $version'" >&2
    exit 1
fi
# A release's page is not beside the docs, so a link to one keeps only its words.
sed -E 's/\[([^]]*)\]\([^):]*\)/\1/g' <<<"$notes"
