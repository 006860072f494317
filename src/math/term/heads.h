// The names that the engine itself knows, as small numbers: to ask what a term is costs no comparison of strings, and
// a misspelt name in our source does not compile. Any other name, such as a user's own function, has no head.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>

// The bridge to Giac includes this as C++17.
#if defined(__cpp_consteval)
#define RECKON_COMPILE_TIME consteval
#else
#define RECKON_COMPILE_TIME constexpr
#endif

namespace reckon {

// Constants, the heads of structure, then the functions of functions.h.
inline constexpr std::string_view kHeadNames =
    "pi e i inf euler_gamma catalan_constant true false list graph := = != < <= > >= and or not is_prime mod diff "
    "betainc "
    "sqrt exp cbrt log abs sign floor ceil heaviside min max re im arg conj sin cos tan cot sec csc asin acos atan "
    "acot asec acsc atan2 sinh cosh tanh coth sech csch asinh acosh atanh acoth asech acsch factorial binomial "
    "harmonic fibonacci gamma loggamma digamma polygamma beta uppergamma lowergamma zeta polylog erf erfc erfi Ei "
    "expint li Si Ci Shi Chi fresnels fresnelc lambertw besselj bessely besseli besselk airyai airybi elliptic_k "
    "elliptic_e elliptic_f elliptic_pi hyper appell_f1 piecewise O root_of ";

class Head {
 public:
  static constexpr unsigned kCapacity = 256;

  constexpr Head() = default;  // Of a name that is not known.
  RECKON_COMPILE_TIME Head(const char* name) : Head(known(name)) {}
  static Head named(std::string_view name);

  constexpr unsigned index() const { return index_; }
  friend constexpr bool operator==(Head a, Head b) { return a.index_ == b.index_; }

 private:
  friend class Heads;
  static constexpr Head known(std::string_view name) {
    Head head;
    for (std::string_view rest = kHeadNames; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      ++head.index_;
      if (rest.substr(0, rest.find(' ')) == name) return head;
    }
    throw std::logic_error("This name is not in kHeadNames.");
  }

  std::uint8_t index_ = 0;
};

// A set of heads, written with spaces between their names.
class Heads {
 public:
  RECKON_COMPILE_TIME Heads(const char* spaced_names) {
    for (std::string_view rest = spaced_names; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      const unsigned index = Head::known(name).index();
      words_[index / kWordBits] |= std::uint64_t{1} << (index % kWordBits);
      rest.remove_prefix(name.size() == rest.size() ? name.size() : name.size() + 1);
    }
  }

  constexpr bool contains(Head head) const {
    return ((words_[head.index() / kWordBits] >> (head.index() % kWordBits)) & 1U) != 0;
  }
  friend constexpr Heads operator|(Heads a, const Heads& b) {
    for (size_t i = 0; i < a.words_.size(); ++i) a.words_[i] |= b.words_[i];
    return a;
  }

 private:
  static constexpr unsigned kWordBits = 64;
  std::array<std::uint64_t, Head::kCapacity / kWordBits> words_{};
};

}  // namespace reckon
