// Reads arguments in the plain form and prints a result in the notation. This comes before the
// solution, out of reach of its macros.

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

struct ListNode {
    int val;
    ListNode* next;
    ListNode(int value = 0, ListNode* rest = nullptr) : val(value), next(rest) {}
};

struct TreeNode {
    int val;
    TreeNode* left;
    TreeNode* right;
    TreeNode(int value = 0, TreeNode* lesser = nullptr, TreeNode* greater = nullptr)
        : val(value), left(lesser), right(greater) {}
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
constexpr bool is_tree = false;
template <class T>
constexpr bool is_tree<T, std::void_t<decltype(T::left)>> = true;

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

inline long long read_integer() { return std::strtoll(read_text(' ').c_str(), nullptr, 10); }

template <class Node>
Node* read_node() {
    const std::string token = read_text(' ');
    if (token == "null") return nullptr;
    const int value = std::atoi(token.c_str());
    Node* node;
    if constexpr (std::is_constructible_v<Node, int>) {
        node = new Node(value);
    } else {
        node = new Node();
    }
    judge_driver::value_of(node) = value;
    if constexpr (is_tree<Node>) {
        node->left = node->right = nullptr;
    } else {
        node->next = nullptr;
    }
    return node;
}

template <class Node>
Node* read_nodes() {
    Node* first = nullptr;
    std::deque<Node**> links{&first};
    for (long long left = read_integer(); left > 0; --left, links.pop_front()) {
        Node* const node = *links.front() = read_node<Node>();
        if constexpr (!is_tree<Node>) {
            links.push_back(&node->next);
        } else if (node) {
            links.push_back(&node->left);
            links.push_back(&node->right);
        }
    }
    return first;
}

template <class Declared, class T = std::decay_t<Declared>>
T judge_read() {
    if constexpr (std::is_same_v<T, bool>) {
        return read_text(' ') == "true";
    } else if constexpr (std::is_same_v<T, char>) {
        return read_text(' ')[0];
    } else if constexpr (std::is_same_v<T, std::string>) {
        return read_text('\n');
    } else if constexpr (std::is_floating_point_v<T>) {
        return static_cast<T>(std::strtod(read_text(' ').c_str(), nullptr));
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(read_integer());
    } else if constexpr (std::is_pointer_v<T>) {
        return read_nodes<std::remove_const_t<std::remove_pointer_t<T>>>();
    } else {
        T items(read_integer());
        for (auto&& item : items) item = judge_read<typename T::value_type>();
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

template <class Node>
void print_list(Node* node) {
    // A cycle comes back to the node that was marked at the last power of two.
    Node* marked = nullptr;
    for (size_t count = 0; node; node = node->next, ++count) {
        if (count > 0) put(",");
        if (node == marked) return put("cycle");
        if ((count & (count - 1)) == 0) marked = node;
        put(std::to_string(judge_driver::value_of(node)));
    }
}

template <class Node>
void print_tree(Node* root) {
    std::vector<Node*> slots{root};
    for (size_t index = 0; index < slots.size(); ++index) {
        if (Node* const node = slots[index]) slots.insert(slots.end(), {node->left, node->right});
    }
    while (!slots.empty() && !slots.back()) slots.pop_back();
    for (size_t index = 0; index < slots.size(); ++index) {
        if (index > 0) put(",");
        put(slots[index] ? std::to_string(judge_driver::value_of(slots[index])) : "null");
    }
}

template <class T>
void print(const T& value);

template <class T>
void print_items(const T& value) {
    if constexpr (is_tree<std::remove_pointer_t<T>>) {
        judge_driver::print_tree(value);
    } else if constexpr (std::is_pointer_v<T>) {
        judge_driver::print_list(value);
    } else if constexpr (is_pair<T>) {
        judge_driver::print(value.first);
        put(",");
        judge_driver::print(value.second);
    } else {
        const char* separator = "";
        for (const auto& item : value) {
            put(std::exchange(separator, ","));
            judge_driver::print<typename T::value_type>(item);
        }
    }
}

template <class T>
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
    } else {
        put("[");
        judge_driver::print_items(value);
        put("]");
    }
}

template <class T>
void judge_print(const T& value) {
    judge_driver::print(value);
    put("\n");
    fflush(result);
}

}  // namespace judge_driver
