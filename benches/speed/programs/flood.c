// Reads a style (integers, crlf or floats) and a count, and prints that many blocks of numbers.

#include <stdio.h>
#include <string.h>

enum { LINES = 10000 };

int main(void) {
    static char block[LINES * 12];
    char style[16], *end = block;
    int blocks;
    if (scanf("%15s %d", style, &blocks) != 2) return 1;
    for (int line = 0; line < LINES; line++) {
        const int number = 100000000 + line * 89989;
        if (strcmp(style, "floats") == 0) {
            end += sprintf(end, "%.8f\n", number / 1e8);
        } else {
            end += sprintf(end, strcmp(style, "crlf") == 0 ? "%d\r\n" : "%d\n", number);
        }
    }
    while (blocks-- > 0) fwrite(block, 1, end - block, stdout);
}
