#!/usr/bin/env bash
# Tries input at and past the limits of docs/limits.md, with 1 GiB of address space and a minute of
# CPU, and prints the time and peak memory of each. Runs every group, or those named:
#
#     scripts/limits.sh [levels] [searches] [replays] [collections] [backups] [screens] [pictures] [programs] [classes]
#
# It needs Linux, GNU time and Python. TILEKEEP may name a build.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ -v TILEKEEP ]] || cargo build --quiet --locked --release
tilekeep=$(realpath "${TILEKEEP:-target/release/tilekeep}")
readonly tilekeep root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TILEKEEP_HOME=home
failures=0

# run WHAT STATUS WORDS COMMAND...: it must end with STATUS and print WORDS. It reads the file `input`.
run() {
    local what=$1 wanted=$2 words=$3 status=0
    shift 3
    (
        ulimit -v $((${cap_in_mib:-1024} << 10)) -t 60
        /usr/bin/time -f '%U %S %M' -o usage "$@" <input 2>&1
    ) | tail -c 1000000 >output || status=$?
    tail -n 1 usage | awk -v what="$what" '{ printf "%-58s %6.2f s %4d MiB\n", what, $1 + $2, $3 / 1024 }'
    if ((status != wanted)) || [[ $words && $(grep -acF -- "$words" output) == 0 ]]; then
        echo "  FAILED: expected status $wanted and '$words', but got $status and: $(tail -c 300 output | cat -v)"
        ((++failures))
    fi
}

# measure WHAT STATUS WORDS ARGUMENT...
measure() {
    run "${@:1:3}" "$tilekeep" "${@:4}"
}

# on_screen WHAT WORD KEYS [ARGUMENT...]: types KEYS into the full-screen game, which must draw WORD.
on_screen() {
    local what=$1 words=$2 keys=$3
    run "$what" 0 '' python3 "$root/scripts/limits.py" screen "${size:-80x24}" "$keys" "$words" "$tilekeep" "${@:4}"
}

helper() {
    python3 "$root/scripts/limits.py" "$@"
}

repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

# maze SIDE: an open field with a monster in each row but the first few.
maze() {
    awk -v side="$1" 'BEGIN {
        printf "@%*s\n", side - 1, "#"
        for (row = 1; row < side - 1; row++) printf "%*s\n", row, (row > 4 ? "M" : "#")
        printf "%*s\n", side, "*"
    }' | sed '$s/^ /*/; $s/\*$/#/' >level
}

# rooms SIZE [MONSTERS]
rooms() {
    local monsters
    monsters=$(seq "${2:-0}" | awk '{ printf " m%d,%d", 150 + $1 / 50, 150 + $1 % 50 }')
    { echo "$1 h0,0 de1$monsters" && repeat 4 "$1 dw1 de1\n" && echo "$1 dw1 z2,2"; } >level
}

# crowd SIDE: a level as TOML. The player waits behind two walls, and SIDE rows hold SIDE monsters each.
crowd() {
    printf '["@#", "##", %s]' "$(repeat "$1" "\"$(repeat "$1" 'M ')\", ")"
}

# A maze of 1,000x1,000 as TOML, in five kilobytes, since its short rows are filled out.
ragged() {
    printf '["@*%s", %s]' "$(repeat 998 '#')" "$(repeat 999 '"#", ')"
}

# heading GAME LEVEL: what a replay and a save begin with.
heading() {
    printf 'version = 2\ngame = "%s"\nrules = 1\nname = "Long"\nseed = 1\nlevel = %s\n' "$1" "$2"
}

# replay GAME LEVEL MOVES MOVE
replay() {
    heading "$1" "$2"
    printf 'moves = "%s"\n[ending]\nresult = "won"\nturns = 0\ndigest = "0"\n' "$(repeat "$3" "$4")"
} >long.replay

readonly raid='["5 0", "t 5 3", "e"]'

levels() {
    maze 1000
    measure "solve a maze of 1000x1000" 0 '' solve level
    measure "share it" 0 tk1-labyrinth share level
    maze 1001
    measure "refuse a maze of 1001x1001" 2 1000 solve level
    rooms 200X200
    measure "check six rooms of 200X200" 0 'can be won' check level
    rooms 201X200
    measure "refuse rooms of 201X200" 2 200 solve level
    rooms 200X200 1000
    measure "start an expedition among 1,000 monsters" 0 '' expedition level --rules 1
    rooms 200X200 1001
    measure "refuse one among 1,001" 2 1000 expedition level --rules 1

    { echo '0 0 t 0 1' && repeat 690000 'w 5 5\n'; } >level
    measure "check a raid of 690,000 commands" 0 'can be won' check level
    { echo '0 0 t 0 1' && repeat 2000000 '?\n'; } >level
    measure "refuse a raid of 2 million faults" 2 more solve level
    measure "refuse an endless file" 2 '4 MiB' solve /dev/zero
    helper code $((500 << 20)) >bomb.code
    measure "refuse a code that unpacks to 500 MiB" 2 '' solve bomb.code

    repeat 1000000 'r\n' >input
    measure "play a million turns in line mode" 0 '' clash first-raid
    head -c 200M /dev/zero | tr '\0' ' ' >input
    measure "read a line of 200 MiB in line mode" 0 '' clash first-raid
    : >input

    maze 30
    printf 'version = 1\n[[level]]\nfile = "level"\nname = "One"\nseed = %s\n' 9223372036854775807 >index.toml
    measure "use the largest seed of an index" 0 9223372036854775807 solve level --json
}

searches() {
    # Boulders can be pushed about for ages, and the last one blocks the only way to the chest.
    { printf '@%19s\n' '' && repeat 5 "$(repeat 6 ' O ')\n\n" && repeat 19 '#' && echo O && repeat 19 '#' && echo '*'; } >level
    # A search may fill 1 GiB by itself.
    cap_in_mib=2048 measure "give up on an endless hunt" 1 unknown solve level --json
    maze 1000
    measure "analyse the largest maze" 0 partial analyse level
    measure "make it harder" 0 '' analyse level --harder
}

replays() {
    replay clash "$raid" 4000000 r
    measure "verify 4 million moves of Clash" 1 'unfinished after' replay long.replay --verify
    replay clash "$raid" 4200000 r
    measure "refuse a replay over 4 MiB" 2 '4 MiB' replay long.replay --verify
    replay labyrinth "$(crowd 32)" 130000 w
    measure "verify 130,000 moves among 1,024 monsters" 1 'unfinished after' replay long.replay --verify
    measure "refuse to watch them" 2 'can be shown' replay long.replay --gif long.gif
    replay labyrinth "$(crowd 32)" 131000 w
    measure "refuse 131,000" 2 'can be played' replay long.replay --verify
    replay labyrinth "$(crowd 500)" 530 w
    measure "verify 530 moves among 250,000 monsters" 1 'unfinished after' replay long.replay --verify
    replay labyrinth "$(ragged)" 67 w
    measure "print 67 moves on 1000x1000 tiles" 0 '' replay long.replay
    replay labyrinth "$(ragged)" 68 w
    measure "refuse to print 68" 2 'can be printed' replay long.replay
}

# collection COUNT GAME LEVEL
collection() {
    printf 'version = 1\ncollection = "Many"\n'
    repeat "$1" "[[level]]\ngame = \"$2\"\nname = \"One\"\ntext = $3\n"
} >many.toml

collections() {
    collection 1000 clash "$raid"
    measure "check a collection of 1,000 levels" 0 '1000. One' check many.toml
    "$tilekeep" share many.toml >many.code
    measure "check its code" 0 '1000. One' check many.code
    collection 60000 clash "$raid"
    measure "refuse a collection of 60,000 levels" 2 'more than 1000' check many.toml
    collection 67 labyrinth "$(ragged)"
    measure "check a collection of 67 of the largest mazes" 0 '67. One' check many.toml
    collection 68 labyrinth "$(ragged)"
    measure "refuse one of 68" 2 'too large' check many.toml

    "$tilekeep" generate labyrinth --difficulty easy --seed 1 --count 1000 --out set >/dev/null
    measure "check a folder of 1,000 mazes and its index" 0 'can be won' check set
    cp set/labyrinth-easy-1.txt set/more.txt
    measure "refuse a folder of 1,001" 2 1000 check set
    mkdir large
    maze 1000
    for count in $(seq 66); do cp level "large/$count.txt"; done
    measure "refuse to share 66 of the largest mazes" 2 '4 MiB' share large
    for count in 67 68; do cp level "large/$count.txt"; done
    measure "refuse a folder over 64 MiB" 2 '64 MiB' check large
}

# backup FIELD: one that has only that field's items, which are read from standard input.
backup() {
    rm -rf home
    {
        printf 'version = 2\n'
        printf '%s = []\n' results runs settings saves drafts collections copies set_aside files | grep -v "^$1 "
        printf '%s = [\n' "$1" && cat && echo ']'
    } >many.backup
}

# files COUNT LINES LINE
files() {
    repeat "$2" "\"$3\", " | awk -v count="$1" '{ while (count--) printf "{ name = \"%d.in\", lines = [%s] },\n", count, $0 }'
}

# Makes a file's text into an item of a backup.
as_item() {
    echo '[' && sed "s/.*/'&',/" && echo '],'
}

backups() {
    files 100000 1 e | backup files
    measure "import a backup of 100,000 files" 0 '100000 files' import many.backup
    echo e >home/files/more.in
    measure "export 100,001" 1 'Left out' export again.backup
    files 100001 1 e | backup files
    measure "refuse a backup of 100,001" 2 'the limit is 100000' import many.backup
    files 100 10000 "$(repeat 62 '#')" | backup files
    measure "import a backup of 64 MiB and a million lines" 0 '100 files' import many.backup
    measure "export what fits of it" 1 'Left out' export more.backup
    files 100 10000 "$(repeat 64 '#')" | backup files
    measure "refuse a larger one" 2 '64 MiB' import many.backup
    repeat 21000000 '"",' | backup results
    measure "refuse one of 21 million empty lines" 2 '1000000 lines' import many.backup
    seq 5000 | sed "s/.*/['version = 1', 'collection = \"&\"'],/" | backup copies
    measure "import 5,000 collections" 0 '5000 collections' import many.backup

    heading labyrinth "$(crowd 32)" | helper save 43000 w | as_item | backup saves
    measure "import a save of 43,000 moves among 1,024 monsters" 0 'Added 1 saved game' import many.backup
    on_screen "continue it" 43000 $'\r'
    heading labyrinth "$(crowd 500)" | helper save 100000 w | as_item | backup saves
    measure "set aside one of 100,000 among 250,000" 0 'Set aside' import many.backup

    rm -rf home && mkdir home
    repeat 2000000 '?\n' >home/settings.toml
    measure "refuse to export 2 million wrong settings" 2 'a million lines' export settings.backup
}

screens() {
    mkdir -p home/saves
    heading clash "$raid" | helper save 5000000 r >home/saves/long.save
    on_screen "continue a save of 5 million moves" 5000000 $'\r'
    head -c 64M /dev/zero | tr '\0' '\n' >>home/saves/long.save
    on_screen "set aside a save over 64 MiB" aside $'\r'
    rm -r home && mkdir home
    helper runs 570000 >home/runs.tsv
    on_screen "list 570,000 past runs" Boar "$(repeat 5 '\033[A')"$'\r'
    rm -r home

    maze 1000
    size=2000x800 on_screen "play the largest maze in a terminal of 2000x800" Rounds d level
    size=40x16 on_screen "and in one of 40x16" Rounds d level
    on_screen "refuse to mirror all of it in the editor" fewer '|' edit level

    rm -rf home
    for count in $(seq 5000); do echo '#@*#' >"$count.txt"; done
    on_screen "browse a folder of 5,000 files" more. "$(repeat 3 '\033[A')"$'\r\e[F'
}

pictures() {
    maze 1000
    measure "draw the largest maze" 0 '' render level --out level.png
    measure "draw a screen of 4096x4096" 0 '' render level --screen 4096x4096 --out screen.png
    measure "refuse one of 4097x4096" 2 4096 render level --screen 4097x4096 --out screen.png
    replay labyrinth "$(crowd 32)" 43000 w
    measure "make a GIF of 43,000 moves among 1,024 monsters" 0 '' replay long.replay --gif long.gif

    helper pack 4 2048
    measure "draw with a pack of 16,777,216 pixels" 0 '' render first-raid --pack pack --out level.png
    helper pack 5 2048
    measure "refuse a larger pack" 2 pixels pack check pack
    helper pack 1 2049
    measure "refuse an image of 2049x2049" 2 2048 pack check pack
    helper pack 1024 128
    measure "draw with a pack of 1,024 images" 0 '' render first-raid --pack pack --out level.png
    helper pack 1025 16
    measure "refuse one of 1,025" 2 1024 pack check pack
}

programs() {
    # A bot that always steps right: it prints the d of each "done":false.
    local right=(grep --line-buffered -oP 'd(?=one":false)')
    maze 30
    measure "let a bot play 1,000 episodes" 0 1000 bot labyrinth --levels level --games 1000 --max-moves 10 -- "${right[@]}"
    maze 1000
    measure "send a bot the largest maze" 0 '' bot labyrinth --levels level --max-moves 1 -- "${right[@]}"
    measure "stop a bot that floods" 1 flood bot clash --levels first-raid --json -- cat /dev/zero
    measure "stop one that hangs" 1 hang bot clash --levels first-raid --json -- sleep 60
    measure "judge a program that floods" 1 flood judge --json -- yes
    measure "judge one that hangs" 1 hang judge --stage 1.1 --json -- sleep 60
}

classes() {
    repeat 30000 'int f(int a) {}\n' >long.c
    measure "check the style of 480 KB of C" 1 findings style long.c
    repeat 170000 '(({' >deep.c
    measure "and of 500 KB of open brackets" 1 finding style deep.c
    repeat 200000 'int f(int a) {}\n' >long.c
    measure "and of 3 MB" 1 'too large' style long.c

    local mark=(mark --stage 1.1 --cases 0)
    helper download bombs 20
    measure "mark 20 zips that each unpack to 200 MiB" 0 '20 had no source' "${mark[@]}" class.zip --out bombs
    helper download files 200000
    measure "mark a submission of 200,000 files" 0 '1 had no source' "${mark[@]}" class.zip --out files
    helper download students 1000
    { echo 'Identifier,Full name,Grade,Maximum Grade' && seq 1000 | sed 's/.*/Participant &,Student &,,20/'; } >roster.csv
    measure "mark 1,000 students with no source, and fill in a roster" 0 '1000 had no source' "${mark[@]}" class.zip --roster roster.csv
    measure "and again" 0 '1000 had not changed' "${mark[@]}" class.zip --roster roster.csv
    repeat 200000 'Participant 1,Student 1,,20\n' >>roster.csv
    measure "refuse a roster over 4 MiB" 2 'large' "${mark[@]}" class.zip --roster roster.csv
}

(($#)) || set -- levels searches replays collections backups screens pictures programs classes
for group; do
    mkdir "$scratch/$group"
    cd "$scratch/$group"
    : >input
    "$group"
    rm -r "${scratch:?}/$group"
done
((failures == 0))
