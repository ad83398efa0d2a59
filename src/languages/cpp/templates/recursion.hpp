// Stands in for C++23's `[&](this auto&& self, ...)` where the compiler lacks it. The driver writes
// such a lambda as `JUDGE_RECURSIVE [&](JUDGE_THIS auto&& self, ...)`.

// GCC 14 accepts it under any standard, and Clang 18 does not announce it.
#if defined(__cpp_explicit_this_parameter) || __GNUC__ >= 14 || \
    (__clang_major__ >= 18 && __cplusplus > 202002L)

#define JUDGE_RECURSIVE
#define JUDGE_THIS this

#else

#include <utility>

namespace judge_driver {

// What the lambda calls itself through. It is not `Recursive` itself, whose result is still being
// deduced while a lambda without a declared result is compiled.
template <class Lambda>
struct Self {
  const Lambda& lambda;

  template <class... Arguments>
  decltype(auto) operator()(Arguments&&... arguments) const {
    return lambda(*this, std::forward<Arguments>(arguments)...);
  }
};

template <class Lambda>
struct Recursive {
  Lambda lambda;

  template <class... Arguments>
  decltype(auto) operator()(Arguments&&... arguments) const {
    const Self<Lambda> self{lambda};
    return lambda(self, std::forward<Arguments>(arguments)...);
  }
};

// An operator, so that nothing has to follow the lambda.
struct MakeRecursive {
  template <class Lambda>
  Recursive<Lambda> operator*(Lambda lambda) const {
    return {std::move(lambda)};
  }
};

}  // namespace judge_driver

#define JUDGE_RECURSIVE ::judge_driver::MakeRecursive{} *
#define JUDGE_THIS

#endif
