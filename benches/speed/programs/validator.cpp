#include "testlib.h"

int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(1, 1000000, "N");
    inf.readEoln();
    inf.readInts(n, 1, 1000000000, "A");
    inf.readEoln();
    inf.readEof();
    ensuref(n % 2 == 1, "N is even");
}
