#!/usr/bin/env bash
# Makes a GitHub release of a pushed tag, with the downloads in a folder and their checksums:
#
#     scripts/publish.sh vVERSION FOLDER
set -euo pipefail

if (($# != 2)); then
    echo "usage: $0 vVERSION FOLDER" >&2
    exit 2
fi
notes=$("$(dirname "$0")/release-notes.sh" "$1")
(cd "$2" && sha256sum -- tilekeep-* >SHA256SUMS)
gh release create "$1" --verify-tag --title "Tilekeep ${1#v}" --notes-file - \
    "$2"/tilekeep-* "$2/SHA256SUMS" <<<"$notes"
