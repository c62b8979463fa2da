#!/usr/bin/env bash
# Builds the web page, lints it, and plays it in headless Chromium. CHROMIUM may name the browser.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v npm >/dev/null || scripts/install-packages.sh nodejs npm
command -v "${CHROMIUM:-chromium}" >/dev/null || scripts/install-packages.sh chromium
CHROMIUM=$(command -v "${CHROMIUM:-chromium}")
TILEKEEP=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/debug/tilekeep")
export CHROMIUM TILEKEEP

scripts/build-web.sh --lint
cargo build --locked

cd crates/web
npm ci --no-audit --no-fund
npm run lint
npm test
