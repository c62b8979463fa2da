// The judge compiles this into each program on Windows, where it has no pseudo-terminal.
// A crash or a hang then loses no more output than it would in a console.

#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void unbuffer(void) {
    if (getenv("TILEKEEP_ON_TERMINAL")) {
        setvbuf(stdout, NULL, _IONBF, 0);
    }
}
