// The expression tree: immutable values that share structure.
//
// A tree is either canonical or raw. The operators and the functions of algebra.h take canonical trees and give
// canonical ones, using only rewrites that hold for every value a symbol's facts allow. A raw node keeps the shape it
// was given: it is how input is held before evaluation, and how a result such as 2^3*5 avoids being multiplied out.
#pragma once

#include <gmpxx.h>

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/failure.h"

#include "math/term/heads.h"

namespace reckon {

using Integer = mpz_class;
using Rational = mpq_class;

// Lists, relations and logic are calls too, named "list", "=", "<", "and" and so on. exp(x) is the power e^x.
enum class Kind : std::uint8_t { number, decimal, constant, symbol, text, pow, mul, add, call };

// What is known of a value wherever it is defined. A missing bit means "not known".
using Facts = unsigned;
constexpr Facts kReal = 1;
constexpr Facts kNonzero = 2;
constexpr Facts kInteger = 4 | kReal;
constexpr Facts kNonnegative = 8 | kReal;
constexpr Facts kNonpositive = 16 | kReal;
constexpr Facts kPositive = kNonnegative | kNonzero;
constexpr Facts kNegative = kNonpositive | kNonzero;

class Expr;
using Exprs = std::vector<Expr>;

class Expr {
 public:
  Expr() : Expr(0) {}
  Expr(int value) : Expr(static_cast<long>(value)) {}
  Expr(long value);
  Expr(const Integer& value) : Expr(Rational(value)) {}
  Expr(Rational value);

  static Expr symbol(std::string name, Facts facts = kReal);
  static Expr constant(std::string name);
  static Expr text(std::string content);
  // A real number known to lie within `radius` of `middle`, printed to `digits` significant digits.
  static Expr decimal(Rational middle, Rational radius, long digits);
  static Expr raw(Kind kind, Exprs args, std::string name = "");
  static Expr node(Kind kind, Exprs args, std::string name = "");  // The caller vouches that it is canonical.

  Kind kind() const { return node_->kind; }
  const std::string& name() const { return node_->name; }
  const Exprs& args() const { return node_->args; }
  size_t size() const { return node_->args.size(); }
  const Expr& operator[](size_t index) const { return node_->args.at(index); }
  const Rational& value() const;   // Of a number or a decimal.
  const Rational& radius() const;  // Of a decimal.
  long digits() const { return node_->digits; }
  size_t weight() const { return node_->weight; }  // The number of nodes.
  size_t hash() const { return node_->hash; }

  bool is(Kind other) const { return node_->kind == other; }
  Head head() const { return node_->head; }  // Of a call or a constant.
  bool is_call(Head which) const { return head() == which && is(Kind::call); }
  bool is_among(const Heads& heads) const { return heads.contains(head()) && is(Kind::call); }
  bool is_constant(Head which) const { return head() == which && is(Kind::constant); }
  bool is_named(std::string_view name) const {
    return is(Kind::call) && node_->name == name;
  }  // For a name with no head.
  bool is_number() const { return is(Kind::number); }
  bool is_integer() const { return is_number() && value().get_den() == 1; }
  bool is_list() const { return is_call("list"); }
  bool is_exp() const { return is(Kind::pow) && (*this)[0].is_constant("e"); }
  bool is_raw() const { return node_->raw; }
  bool has_raw() const { return node_->has_raw; }
  bool has_symbols() const { return node_->has_symbols; }
  bool has_decimals() const { return node_->has_decimals; }
  bool has_infinity() const { return node_->has_infinity; }
  // A bit for each symbol in it, chosen by the name's hash. A part has no bit that the whole lacks.
  std::uint64_t symbol_bits() const { return node_->symbol_bits; }
  const Integer& integer() const { return value().get_num(); }
  std::optional<long> small_integer() const;  // Within 31 bits.

  Facts facts() const;
  bool known(Facts wanted) const { return (facts() & wanted) == wanted; }

  // Structural. Symbols are equal by name, whatever their facts.
  friend int compare(const Expr& a, const Expr& b);
  friend bool operator==(const Expr& a, const Expr& b) {
    return a.same_node(b) || (a.hash() == b.hash() && compare(a, b) == 0);
  }
  friend bool operator<(const Expr& a, const Expr& b) { return compare(a, b) < 0; }
  bool same_node(const Expr& other) const { return node_ == other.node_; }

 private:
  struct Node {
    Kind kind = Kind::number;
    Head head;
    bool raw = false;
    bool has_raw = false;
    bool has_symbols = false;
    bool has_decimals = false;
    bool has_infinity = false;
    int depth = 1;
    long digits = 0;
    size_t weight = 1;
    size_t hash = 0;
    std::uint64_t symbol_bits = 0;
    mutable size_t owners = 0;  // Not atomic, since all mathematics runs on one thread.
    mutable std::optional<Facts> facts;
    std::string name;
    Exprs args;
    std::optional<Rational> value;
    std::unique_ptr<Rational> radius;

    static void* operator new(size_t size);
    static void operator delete(void* place) noexcept;
    void release() const noexcept;
    friend void intrusive_ptr_add_ref(const Node* node) noexcept { ++node->owners; }
    friend void intrusive_ptr_release(const Node* node) noexcept {
      if (--node->owners == 0) node->release();
    }
  };
  struct Built {
    Node* node;
  };
  explicit Expr(Built built);  // Takes over a new node, and fills in what follows from its parts.

  boost::intrusive_ptr<const Node> node_;
};

const Expr& pi();
const Expr& euler_e();
const Expr& imaginary_unit();
const Expr& infinity();
Expr boolean(bool value);
Expr rational(long numerator, long denominator);
Expr list(Exprs items);
Expr fresh_symbol(Facts facts = kReal);  // With a name that no input can spell.

bool is_constant_name(std::string_view name);
// A statement in the kernel's own vocabulary, such as "this matrix has that rank". No input can spell one.
Expr predicate(std::string_view name, Exprs args);
bool is_predicate(const Expr& e);
bool is_relation(const Expr& e);  // =, !=, <, <=, > or >=.
bool is_condition(const Expr& e);
bool is_scalar(const Expr& e);    // Not a list, a condition or text.
bool is_infinite(const Expr& e);  // inf or -inf.

}  // namespace reckon
