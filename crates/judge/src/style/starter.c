// Clash: a Barbarian raids a base, and wins by destroying its Town Hall.
//
// Written by: (your name)
// Date: (today)
//
// Tilekeep's docs/clash.md has the rules, and docs/judge.md the 16 steps.
//     Play the finished game:  tilekeep clash first-raid --line
//     Test your first step:    tilekeep judge --stage 1.1 FILE.c
//     Check your style:        tilekeep style FILE.c

#include <stdio.h>

#define ROWS 10
#define COLS 10

// What a tile can hold. The Barbarian stands on a tile, and is not in it.
enum entity {
    EMPTY,
    TOWN_HALL,
    CANNON,
    ARCHER_TOWER,
    BOMB_TOWER,
    WIZARD,
    WALL,
    BOMB,
    DESTROYED,
    FIRE,
    ANGRY_BARBARIAN
};

// One square of the board. Add fields as the later steps need them.
struct tile {
    enum entity entity;
};

void initialise_board(struct tile board[ROWS][COLS]);
void print_welcome(void);
void print_board(struct tile board[ROWS][COLS], int player_row, int player_col);
const char *entity_glyph(enum entity entity);
void print_victory(void);
void print_defeat(const char *killer);

int main(void) {
    struct tile board[ROWS][COLS];
    initialise_board(board);
    print_welcome();

    // Step 1.1 goes here: print the setup heading, ask for the Barbarian's
    // starting position, and call print_board.

    return 0;
}

// Empties every tile.
void initialise_board(struct tile board[ROWS][COLS]) {
    struct tile empty = {.entity = EMPTY};
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) {
            board[row][col] = empty;
        }
    }
}

// Prints the banner that opens the game, and the blank line under it.
void print_welcome(void) {
    puts("=========================================");
    puts(" /-----\\                         |T|T|T|");
    puts(" |__T__|  |===================|  |_____|");
    puts(" |#   #|  |    Welcome to     |  |#   #|");
    puts(" | [_] |  |     CS CLASH      |  |  #  |");
    puts(" |#   #|  |===================|  |#   #|");
    puts(" |_____|                         |_____|");
    puts("=========================================");
    puts("");
}

// Prints the board, with the Barbarian drawn over the tile that he is on.
void print_board(
    struct tile board[ROWS][COLS],
    int player_row,
    int player_col
) {
    puts("+===+===+===+===+===+===+===+===+===+===+");
    puts("|***   >>>   C S   C L A S H   <<<   ***|");
    puts("+===+===+===+===+===+===+===+===+===+===+");
    for (int row = 0; row < ROWS; row++) {
        puts("+---+---+---+---+---+---+---+---+---+---+");
        for (int col = 0; col < COLS; col++) {
            if (row == player_row && col == player_col) {
                printf("|>o<");
            } else {
                printf("|%s", entity_glyph(board[row][col].entity));
            }
        }
        puts("|");
    }
    puts("+===+===+===+===+===+===+===+===+===+===+");
}

// Returns the three characters that show an entity on the board.
const char *entity_glyph(enum entity entity) {
    const char *glyphs[] = {
        [EMPTY] = "   ",
        [TOWN_HALL] = "/#\\",
        [CANNON] = "o-=",
        [ARCHER_TOWER] = "-)>",
        [BOMB_TOWER] = "[*]",
        [WIZARD] = "~$~",
        [WALL] = "[#]",
        [BOMB] = "(*)",
        [DESTROYED] = ":::",
        [FIRE] = "!^!",
        [ANGRY_BARBARIAN] = ">!<"
    };
    return glyphs[entity];
}

// Prints the frame that announces a win.
void print_victory(void) {
    puts("+=======================================+");
    puts("|    *** VICTORY - 3 STAR RAID! ***     |");
    puts("+=======================================+");
}

// Prints the frame that announces a loss. The killer is a name, such as "Bomb".
void print_defeat(const char *killer) {
    puts("+=======================================+");
    printf("        >> Slain by a %s! <<\n", killer);
    puts("+=======================================+");
}
