// `pairs SEED` prints two small numbers.
// `pairs tally N` counts its calls in the file `tally`, and from the Nth on prints two large ones.

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

int main(int, char** arguments) {
    unsigned long long seed = std::strtoull(arguments[1], nullptr, 10), base = 0;
    if (std::string_view(arguments[1]) == "tally") {
        const int tally = open("tally", O_WRONLY | O_APPEND);
        if (write(tally, ".", 1) != 1) return 1;
        seed = lseek(tally, 0, SEEK_CUR);
        if (seed >= std::strtoull(arguments[2], nullptr, 10)) base = 3'000'000'000;
    }
    std::cout << base + seed % 1'000'003 << ' ' << base + seed * 31 % 1009 << '\n';
}
