#include "math/term/expr.h"

#include <algorithm>
#include <array>
#include <boost/container_hash/hash.hpp>
#include <climits>

#include "base/text.h"
#include "math/term/effort.h"
#include "math/term/facts.h"
#include "math/term/folds.h"

namespace reckon {
namespace {

// Recursion over a tree is safe because no tree is deeper, and finite because none is heavier.
constexpr int kMaxDepth = 2000;
constexpr size_t kMaxWeight = 20'000'000;
// Whole numbers up to this size have one node each. They are most exponents, and most entries of large matrices.
constexpr long kShared = 1024;
constexpr size_t kSymbolBits = 64;

// Nodes die in hundreds, and the allocator's own quick list holds seven. The sanitizer must see each one go.
#ifdef __SANITIZE_ADDRESS__
constexpr size_t kMostSpareNodes = 0;
#else
constexpr size_t kMostSpareNodes = 4096;
#endif
struct {
  std::array<void*, kMostSpareNodes> places;
  size_t count;
} spare_nodes;

// Unlike ==, it makes no call into GMP.
bool is_one(const Integer& positive) {
  return mpz_size(positive.get_mpz_t()) == 1 && mpz_getlimbn(positive.get_mpz_t(), 0) == 1;
}

}  // namespace

void* Expr::Node::operator new(size_t size) {
  return spare_nodes.count == 0 ? ::operator new(size) : spare_nodes.places[--spare_nodes.count];
}

void Expr::Node::operator delete(void* place) noexcept {
  if (spare_nodes.count == kMostSpareNodes) return ::operator delete(place);
  spare_nodes.places[spare_nodes.count++] = place;
}

void Expr::Node::release() const noexcept { delete this; }

Expr::Expr(Built built) : node_(built.node) {
  Node& node = *built.node;
  spend_steps(1);
  node.hash = static_cast<size_t>(node.kind);
  if (node.kind == Kind::call || node.kind == Kind::constant) node.head = Head::named(node.name);
  const bool is_sealed = node.kind == Kind::call && is_template_name(node.name);
  if (!node.name.empty() && !is_sealed) boost::hash_combine(node.hash, std::hash<std::string>()(node.name));
  if (node.value) {
    boost::hash_combine(node.hash, mpz_get_si(node.value->get_num_mpz_t()));
    boost::hash_combine(node.hash, mpz_get_si(node.value->get_den_mpz_t()));
  }
  if (node.kind == Kind::symbol) node.symbol_bits = std::uint64_t{1} << (node.hash % kSymbolBits);
  node.has_raw = node.raw;
  for (const Expr& arg : node.args) {
    const Node& child = *arg.node_;
    boost::hash_combine(node.hash, child.hash);
    node.symbol_bits |= child.symbol_bits;
    node.has_raw |= child.has_raw;
    node.has_symbols |= child.has_symbols;
    node.has_decimals |= child.has_decimals;
    node.has_infinity |= child.has_infinity;
    node.depth = std::max(node.depth, child.depth + 1);
    node.weight += child.weight;
  }
  if (node.head == Head("root_of")) node.has_symbols = node.has_decimals = false;  // An exact number.
  if (is_sealed) node.has_symbols = node.has_infinity = false;
  if (node.depth > kMaxDepth) fail(Fault::too_large, "An expression is nested more than 2000 deep. Split it up.");
  if (node.weight > kMaxWeight) fail(Fault::too_large, "An expression has over 20 million parts. Ask for less.");
}

Expr::Expr(long value) {
  static std::array<boost::intrusive_ptr<const Node>, 2 * kShared + 1> shared;
  const bool is_shared = value >= -kShared && value <= kShared;
  if (is_shared && shared[value + kShared]) {
    node_ = shared[value + kShared];
    return;
  }
  if (is_shared) refund_steps(1);  // Or the first request to use a number would pay for all the others.
  node_ = Expr(Built{new Node{.value = Rational(value)}}).node_;
  if (is_shared) shared[value + kShared] = node_;
}

Expr::Expr(Rational value) {
  const bool is_shared = value.get_den() == 1 && mpz_cmpabs_ui(value.get_num_mpz_t(), kShared) <= 0;
  node_ = (is_shared ? Expr(value.get_num().get_si()) : Expr(Built{new Node{.value = std::move(value)}})).node_;
}

Expr Expr::symbol(std::string name, Facts facts) {
  return Expr(Built{new Node{.kind = Kind::symbol, .has_symbols = true, .facts = facts, .name = std::move(name)}});
}

Expr Expr::constant(std::string name) {
  const bool infinite = name == "inf";
  return Expr(Built{new Node{.kind = Kind::constant, .has_infinity = infinite, .name = std::move(name)}});
}

Expr Expr::text(std::string content) { return Expr(Built{new Node{.kind = Kind::text, .name = std::move(content)}}); }

Expr Expr::decimal(Rational middle, Rational radius, long digits) {
  return Expr(Built{new Node{.kind = Kind::decimal,
                             .has_decimals = true,
                             .digits = digits,
                             .value = std::move(middle),
                             .radius = std::make_unique<Rational>(std::move(radius))}});
}

Expr Expr::raw(Kind kind, Exprs args, std::string name) {
  return Expr(Built{new Node{.kind = kind, .raw = true, .name = std::move(name), .args = std::move(args)}});
}

Expr Expr::node(Kind kind, Exprs args, std::string name) {
  return Expr(Built{new Node{.kind = kind, .name = std::move(name), .args = std::move(args)}});
}

const Rational& Expr::value() const {
  const std::optional<Rational>& value = node_->value;
  if (!value) fail(Fault::unable, "A number was needed here. Give the symbols values with 'vars'.");
  return *value;
}

const Rational& Expr::radius() const {
  static const Rational none;
  return node_->radius ? *node_->radius : none;
}

std::optional<long> Expr::small_integer() const {
  const std::optional<Rational>& own = node_->value;
  if (!is_number() || !own || !is_one(own->get_den()) || mpz_size(own->get_num_mpz_t()) > 1) return std::nullopt;
  const mp_limb_t size = mpz_getlimbn(own->get_num_mpz_t(), 0);
  const bool is_negative = sgn(*own) < 0;
  if (size > mp_limb_t{INT_MAX} + (is_negative ? 1 : 0)) return std::nullopt;
  return is_negative ? -static_cast<long>(size) : static_cast<long>(size);
}

Facts Expr::facts() const {
  std::optional<Facts>& known = node_->facts;
  if (!known) known = infer_facts(*this);
  return *known;
}

int compare(const Expr& a, const Expr& b) {
  if (a.node_ == b.node_) return 0;
  if (a.kind() != b.kind()) return a.kind() < b.kind() ? -1 : 1;
  if (a.is_number()) return cmp(*a.node_->value, *b.node_->value);
  if (a.is(Kind::decimal)) return a.value() != b.value() ? cmp(a.value(), b.value()) : cmp(a.radius(), b.radius());
  if (!a.name().empty() || !b.name().empty()) {
    const int order = a.head() == b.head() && a.head() != Head() ? 0 : a.name().compare(b.name());
    if (order != 0 && !(a.is(Kind::call) && is_template(a) && is_template(b))) return order;
  }
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int order = compare(a.args()[i], b.args()[i]); order != 0) return order;
  }
  return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

const Expr& pi() {
  static const Expr value = Expr::constant("pi");
  return value;
}

const Expr& euler_e() {
  static const Expr value = Expr::constant("e");
  return value;
}

const Expr& imaginary_unit() {
  static const Expr value = Expr::constant("i");
  return value;
}

const Expr& infinity() {
  static const Expr value = Expr::constant("inf");
  return value;
}

Expr boolean(bool value) { return Expr::constant(value ? "true" : "false"); }

Expr rational(long numerator, long denominator) {
  Rational value(numerator);
  value.get_den() = denominator;
  value.canonicalize();
  return value;
}

Expr list(Exprs items) { return Expr::node(Kind::call, std::move(items), "list"); }

bool is_constant_name(std::string_view name) {
  return is_word_of(name, "pi e i inf euler_gamma catalan_constant true false");
}

Expr predicate(std::string_view name, Exprs args) {
  return Expr::node(Kind::call, std::move(args), "?" + std::string(name));
}

bool is_predicate(const Expr& e) { return e.is(Kind::call) && e.name().starts_with('?'); }

bool is_relation(const Expr& e) { return e.is_among("= != < <= > >="); }

bool is_condition(const Expr& e) {
  if (e.is(Kind::constant)) return e.is_constant("true") || e.is_constant("false");
  return e.is_among("= != < <= > >= and or not is_prime") || is_predicate(e);
}

bool is_scalar(const Expr& e) {
  if (!e.is(Kind::call) && !e.is(Kind::constant)) return !e.is(Kind::text);
  return !e.is_list() && !e.is(Kind::text) && !is_condition(e) && !e.is_call("graph") && !is_template(e);
}

bool is_infinite(const Expr& e) {
  return e.is_constant("inf") || (e.is(Kind::mul) && e.size() == 2 && e[0] == -1 && e[1].is_constant("inf"));
}

}  // namespace reckon
