// Adds in 32 bits, so it is right only for small numbers.

#include <iostream>

int main() {
    unsigned a, b;
    std::cin >> a >> b;
    std::cout << a + b << '\n';
}
