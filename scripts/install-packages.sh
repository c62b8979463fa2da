#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing. On other systems it only names them.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
    echo "This needs your system's packages for: $*" >&2
    exit 0
fi

missing=()
for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
        missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update --quiet
"${as_root[@]}" apt-get install --quiet --yes --no-install-recommends "${missing[@]}"
