#!/usr/bin/env bash
# Fuzzes every reader, or the targets named, for SECONDS each: scripts/fuzz.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-300}
shift || true
command -v cargo-fuzz >/dev/null || cargo install --locked cargo-fuzz
targets=("$@")
((${#targets[@]})) || mapfile -t targets < <(cargo fuzz list)

# Each target starts from the project's own files of its kind.
seeds() {
    local samples=crates/app/tests/samples
    case $1 in
        backup) ls "$samples"/*.backup ;;
        c_source) ls crates/judge/src/style/starter.c tests/release/0.1.0/levels/class/*.c ;;
        clash | labyrinth | rogue) ls levels/"$1"/* ;;
        history) ls "$samples"/*-runs.tsv ;;
        collection) ls "$samples"/*-collection.toml ;;
        collection_notes) ls "$samples"/*-collection-*.toml ;;
        corrections) ls fuzz/seeds/marks.csv tests/release/0.1.0/levels/marks/marks.csv ;;
        download) ls fuzz/seeds/*.zip ;;
        line_mode) ls levels/clash/*.in ;;
        pack_manifest) ls packs/*/pack.toml ;;
        recent_files) ls "$samples"/*-recent.toml ;;
        replay) ls "$samples"/*.replay ;;
        roster) ls fuzz/seeds/{canvas,moodle}.csv ;;
        save) ls "$samples"/*.save "$samples"/*-draft.toml "$samples"/*-{progress,finished}.tsv ;;
        settings) ls "$samples"/*-settings.toml ;;
        share_code) ls "$samples"/*-codes.txt ;;
        stored_seeds) ls "$samples"/*-seeds.toml ;;
    esac
}

for target in "${targets[@]}"; do
    mkdir -p "fuzz/corpus/$target"
    seeds "$target" | while read -r seed; do cp "$seed" "fuzz/corpus/$target/${seed//\//-}"; done
    # The code is safe Rust, so no sanitizer is needed, and with none a stable toolchain will do.
    cargo fuzz run --sanitizer none "$target" -- -max_total_time="$seconds" -timeout=10 -max_len=4096
done
