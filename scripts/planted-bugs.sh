#!/usr/bin/env bash
# Measures the judge on one-line changes to a temporary copy of the Clash rules.
#
#     scripts/planted-bugs.sh [TILEKEEP]
#     scripts/planted-bugs.sh --check      only see that every change still compiles
#
# TILEKEEP is the judge to use; by default it is built in release mode. The changes are listed in
# planted-bugs.txt. All are compiled into the copy at once, and PLANTED picks one at run time.
# It fails unless 95% of the bugs are caught, with a median input of 10 lines or fewer, and the
# unchanged rules and every other reading of a house rule pass. It needs jq.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rules=$work/crates/clash/src

die() {
    echo "planted-bugs: $*" >&2
    exit 2
}

# Makes OLD, an expression that FILE must hold exactly once, give way to change number INDEX.
plant() {
    local index=$1 file=$2 old=$3 text
    text=$(<"$root/crates/clash/src/$file")
    [[ $text == *"$old"* && ${text#*"$old"} != *"$old"* ]] || die "$file must hold this once: $old"
    text=$(<"$rules/$file")
    [[ $text == *"$old"* ]] || die "in $file, list this before the changes inside it: $old"
    printf '%s\n' "${text/"$old"/"(if crate::planted($index) { @$index@ } else { $old })"}" >"$rules/$file"
}

# The new texts go in last, so that no pattern can match inside one.
fill() {
    local index=$1 file=$2 new=$3 text
    text=$(<"$rules/$file")
    printf '%s\n' "${text/"@$index@"/"$new"}" >"$rules/$file"
}

# Runs `cargo build` or `cargo check` on the copy.
compile_copy() {
    cat >>"$rules/lib.rs" <<'RUST'
fn planted(index: u32) -> bool {
    static CHOSEN: std::sync::LazyLock<Option<u32>> =
        std::sync::LazyLock::new(|| std::env::var("PLANTED").ok()?.parse().ok());
    *CHOSEN == Some(index)
}
RUST
    sed -i.old '1i\
#![allow(warnings)]' "$rules/lib.rs"
    cat >"$rules/main.rs" <<'RUST'
use std::io::{BufWriter, Result, stderr, stdin, stdout};
use tilekeep_engine::{files::MemoryFiles, game::Game, line::Console};

fn main() -> Result<()> {
    let (mut input, mut out, mut errors) = (stdin(), BufWriter::new(stdout()), stderr());
    let mut files = MemoryFiles::default();
    let mut console = Console::new(&mut input, &mut out, &mut errors, &mut files);
    tilekeep_clash::Clash.line_mode(None, 0, &mut console)
}
RUST
    cargo "$1" --quiet --manifest-path "$work/Cargo.toml" --target-dir "$target/planted-bugs" \
        --package tilekeep-clash --config 'profile.dev.package.tilekeep-clash.opt-level=1' \
        --config 'profile.dev.incremental=false'
}

# Prints the judge's JSON report on change number INDEX.
judge() {
    local index=$1 status=0
    shift
    PLANTED=$index "$tilekeep" judge --json --out "$work/failures" "$@" \
        -- "$target/planted-bugs/debug/tilekeep-clash" || status=$?
    ((status <= 1)) || die "the judge itself failed on change $index"
}

tilekeep=${1:-$target/release/tilekeep}
(($# > 0)) || cargo build --quiet --release --manifest-path "$root/Cargo.toml"
(cd "$root" && git ls-files -z | tar --null -T - -cf -) | tar -xf - -C "$work"

kinds=() names=() files=() olds=() news=()
while IFS= read -r line; do
    case $line in
        '' | '#'*) ;;
        '== '*) file=${line#== } ;;
        'bug '* | 'house '*) kinds+=("${line%% *}") names+=("${line#* }") files+=("$file") ;;
        '  - '*) olds+=("${line#  - }") ;;
        '  + '*) news+=("${line#  + }") ;;
        *) die "planted-bugs.txt has a line of no known kind: $line" ;;
    esac
done <"$root/scripts/planted-bugs.txt"
((${#olds[@]} == ${#kinds[@]} && ${#news[@]} == ${#kinds[@]})) || die "a change lacks its - or + line"
for index in "${!kinds[@]}"; do plant "$index" "${files[index]}" "${olds[index]}"; done
for index in "${!kinds[@]}"; do fill "$index" "${files[index]}" "${news[index]}"; done
if [[ ${1:-} == --check ]]; then
    compile_copy check
    echo "All ${#kinds[@]} changes compile."
    exit
fi
compile_copy build

TIMEFORMAT='The unchanged rules, judged with --house: %1R s.'
time report=$(judge none --house)
[[ $(jq .passed <<<"$report") == true ]] || die "the unchanged rules do not pass"

bugs=0 by_random=0 readings=0 fair=0 told=0 sizes=()
for index in "${!kinds[@]}"; do
    report=$(judge "$index")
    summary=$(jq -r '[(.failures | length), .random.failed, (.failures[0].input // "" | split("\n") | length - 1),
        ([.failures[].rule] | join(","))] | join(" ")' <<<"$report")
    read -r failures random lines blamed <<<"$summary"
    if [[ ${kinds[index]} == bug ]]; then
        bugs=$((bugs + 1)) by_random=$((by_random + (random > 0))) verdict=MISSED
        ((failures == 0)) || { sizes+=("$lines") && verdict="$lines lines"; }
    else
        readings=$((readings + 1)) fair=$((fair + (failures == 0))) verdict=fair
        ((failures == 0)) || verdict=UNFAIR
        report=$(judge "$index" --house --cases 0)
        if [[ $(jq .passed <<<"$report") == false ]]; then told=$((told + 1)); else verdict+=", UNSEEN"; fi
    fi
    printf '%-10s %-62s %s\n' "$verdict" "${names[index]}" "$blamed"
done

caught=${#sizes[@]}
median=$(printf '%s\n' "${sizes[@]}" | sort -n | sed -n "$((caught / 2 + 1))p")
echo "Bugs: $caught of $bugs caught, $by_random by the random games too. Median input: $median lines."
echo "Other readings of house rules: $fair of $readings pass, and --house fails $told."
((100 * caught >= 95 * bugs && median <= 10 && fair == readings && told == readings))
