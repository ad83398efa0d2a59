#include <bits/stdc++.h>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> numbers(n);
    for (int& number : numbers) std::cin >> number;
    std::sort(numbers.begin(), numbers.end());
    std::cout << numbers[n / 2] << '\n';
}
