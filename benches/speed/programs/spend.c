// Reads how many MiB to touch, and how many milliseconds of CPU time to use in all.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    long mib, milliseconds;
    if (scanf("%ld %ld", &mib, &milliseconds) != 2) return 1;
    volatile char *memory = malloc(mib << 20);
    for (long at = 0; at < mib << 20; at += 4096) memory[at] = 1;
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) {
        for (volatile int spin = 0; spin < 10000; spin++) {}
    }
    puts("done");
}
