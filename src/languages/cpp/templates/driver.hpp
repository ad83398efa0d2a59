// Reads arguments and prints results. This comes before the solution, out of reach of its macros.
// `Fields` is the type that visits the fields of a value's nodes, or `void` if it has none.

#include <unistd.h>

// What solutions expect to find, where there is no <bits/stdc++.h>.
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace judge_driver {

// In a namespace of their own, so that a solution's calls find nothing else of ours through them.
namespace site {

class NestedInteger {
    std::optional<int> value;
    std::vector<NestedInteger> items;

public:
    NestedInteger() {}
    NestedInteger(int number) : value(number) {}
    bool isInteger() const { return value.has_value(); }
    int getInteger() const { return value.value_or(0); }
    void setInteger(int number) { value = number; }
    void add(const NestedInteger& item) {
        value.reset();
        items.push_back(item);
    }
    const std::vector<NestedInteger>& getList() const { return items; }
    std::vector<NestedInteger>& getList() { return items; }
};

}  // namespace site

// Keeps stdout for the result; from here on, whatever the solution prints goes to stderr.
static FILE* const result = [] {
    FILE* const file = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    return file;
}();

template <class T, class = void>
constexpr bool is_nested = false;
template <class T>
constexpr bool is_nested<T, std::void_t<decltype(&T::isInteger)>> = true;

template <class T, class = void>
constexpr bool has_val = false;
template <class T>
constexpr bool has_val<T, std::void_t<decltype(T::val)>> = true;

template <class T>
constexpr bool is_pair = false;
template <class A, class B>
constexpr bool is_pair<std::pair<A, B>> = true;

template <class Node>
auto& value_of(Node* node) {
    if constexpr (has_val<std::remove_const_t<Node>>) {
        return node->val;
    } else {
        return node->data;
    }
}

// The nodes that were read, by their numbers.
static std::vector<void*> nodes{nullptr};

[[noreturn]] inline void judge_fail(const char* reason) {
    fprintf(stderr, "%s\n", reason);
    std::exit(1);
}

// A quoted string, or else everything up to `stop` or the end of the line.
inline std::string read_text(char stop) {
    std::string text;
    int next = getchar_unlocked();
    while (next == ' ' || next == '\n') next = getchar_unlocked();
    if (next != '"') {
        for (; next != EOF && next != '\n' && next != stop; next = getchar_unlocked()) {
            text += static_cast<char>(next);
        }
        return text;
    }
    while ((next = getchar_unlocked()) != '"' && next != EOF) {
        unsigned code = 0;
        if (next != '\\') {
            text += static_cast<char>(next);
        } else if ((next = getchar_unlocked()) != 'u') {
            text += next == 'n' ? '\n' : static_cast<char>(next);
        } else if (scanf("%4x", &code) == 1) {
            const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : 2;
            text += static_cast<char>(more == 0 ? code : (0xF80 >> more) | (code >> 6 * more));
            for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
                text += static_cast<char>(0x80 | (code >> shift & 0x3F));
            }
        }
    }
    return text;
}

inline long long judge_number() { return std::strtoll(read_text(' ').c_str(), nullptr, 10); }

template <class Node, class Fields>
Node* read_nodes() {
    const size_t first = nodes.size();
    for (long long left = judge_number(); left > 0; --left) {
        if constexpr (std::is_default_constructible_v<Node>) {
            nodes.push_back(new Node());
        } else {
            nodes.push_back(new Node(0));
        }
    }
    const auto link = [] { return static_cast<Node*>(nodes[judge_number()]); };
    for (size_t number = first; number < nodes.size(); ++number) {
        Fields::each(static_cast<Node*>(nodes[number]), [&](auto& field) {
            using Field = std::decay_t<decltype(field)>;
            if constexpr (std::is_pointer_v<Field>) {
                field = link();
            } else if constexpr (std::is_arithmetic_v<Field>) {
                field = static_cast<Field>(judge_number());
            } else {
                field.resize(judge_number());
                for (auto& item : field) item = link();
            }
        });
    }
    return link();
}

template <class Declared, class Fields, class T = std::decay_t<Declared>>
T judge_read() {
    if constexpr (std::is_same_v<T, bool>) {
        return read_text(' ') == "true";
    } else if constexpr (std::is_same_v<T, char>) {
        const std::string text = read_text(' ');
        if (text.size() != 1) judge_fail("an argument is a string, where the method takes a char");
        return text[0];
    } else if constexpr (std::is_same_v<T, std::string>) {
        return read_text('\n');
    } else if constexpr (std::is_floating_point_v<T>) {
        return static_cast<T>(std::strtod(read_text(' ').c_str(), nullptr));
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(judge_number());
    } else if constexpr (std::is_pointer_v<T>) {
        return read_nodes<std::remove_const_t<std::remove_pointer_t<T>>, Fields>();
    } else if constexpr (is_nested<T>) {
        long long left = judge_number();
        T nested = left < 0 ? T(static_cast<int>(judge_number())) : T();
        for (; left > 0; --left) nested.add(judge_read<T, void>());
        return nested;
    } else {
        T items(judge_number());
        for (auto&& item : items) item = judge_read<typename T::value_type, Fields>();
        return items;
    }
}

inline void put(std::string_view text) {
    for (const char byte : text) putc_unlocked(byte, result);
}

inline void print_text(std::string_view text) {
    put("\"");
    for (const unsigned char byte : text) {
        if (byte == '"' || byte == '\\') put("\\");
        byte < ' ' ? fprintf(result, "\\u%04x", byte) : putc_unlocked(byte, result);
    }
    put("\"");
}

inline void print_double(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", number);
    if (std::strtod(digits, nullptr) != number) snprintf(digits, sizeof digits, "%.17g", number);
    put(digits);
}

template <class Fields, class Node>
void print_nodes(Node* first) {
    static std::unordered_map<const void*, size_t> origins;
    for (size_t number = origins.size(); number < nodes.size(); ++number) {
        origins[nodes[number]] = number;
    }
    std::vector<Node*> found;
    std::unordered_map<Node*, size_t> numbers{{nullptr, 0}};
    const auto number_of = [&](Node* node) {
        const auto [entry, is_new] = numbers.emplace(node, found.size() + 1);
        if (is_new) found.push_back(node);
        return entry->second;
    };
    number_of(first);
    for (size_t index = 0; index < found.size(); ++index) {
        const auto origin = origins.find(found[index]);
        fprintf(result, "%s[%zu", index ? "," : "", origin == origins.end() ? 0 : origin->second);
        Fields::each(found[index], [&](const auto& field) {
            using Field = std::decay_t<decltype(field)>;
            if constexpr (std::is_pointer_v<Field>) {
                fprintf(result, ",%zu", number_of(field));
            } else if constexpr (std::is_arithmetic_v<Field>) {
                fprintf(result, ",%lld", static_cast<long long>(field));
            } else {
                for (const auto item : field) fprintf(result, ",%zu", number_of(item));
            }
        });
        put("]");
    }
}

template <class Fields, class T>
void print(const T& value);

template <class Fields, class T>
void print_items(const T& value) {
    if constexpr (std::is_pointer_v<T>) {
        judge_driver::print_nodes<Fields>(value);
    } else if constexpr (is_pair<T>) {
        judge_driver::print<Fields>(value.first);
        put(",");
        judge_driver::print<Fields>(value.second);
    } else {
        const char* separator = "";
        for (const auto& item : value) {
            put(std::exchange(separator, ","));
            judge_driver::print<Fields, typename T::value_type>(item);
        }
    }
}

template <class Fields, class T>
void print(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        put(value ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
        print_text({&value, 1});
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        print_text(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        print_double(static_cast<double>(value));
    } else if constexpr (std::is_integral_v<T>) {
        put(std::to_string(value));
    } else if constexpr (is_nested<T>) {
        value.isInteger() ? print<void>(value.getInteger()) : print<void>(value.getList());
    } else {
        put("[");
        judge_driver::print_items<Fields>(value);
        put("]");
    }
}

template <class Fields, class T>
void judge_print(const T& value) {
    judge_driver::print<Fields>(value);
    put("\n");
}

inline void judge_print_null() { put("null\n"); }

inline void judge_flush() { fflush(result); }

}  // namespace judge_driver
