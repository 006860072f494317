#include "math/areas/mellin/factors.h"

#include "math/arith/polynomial.h"
#include "math/term/effort.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

using Piece = MellinProduct::Piece;

constexpr long kMostPieces = 4;  // Two pairs, of two functions each.

// The pieces of a product, and what must be positive for a constant to come out of a power.
struct Pieces {
  std::vector<Piece> all;
  Expr constant = 1;
  Exprs positive;

  bool take_product(const Expr& g, const Expr& x) {
    return g == 1 || std::ranges::all_of(factors_of(g), [&](const Expr& factor) { return take(factor, x); });
  }

 private:
  bool take(const Expr& factor, const Expr& x) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (factor.is_exp()) {
      return std::ranges::all_of(collect_terms(expand(exponent), {x}), [&](const auto& term) {
        if (term.first == 1) constant = constant * exp(term.second);
        return term.first == 1 || take_call("exp", 0, term.first * term.second, x);
      });
    }
    const long count = exponent.small_integer().value_or(0);
    if (base.is(Kind::add) && base.size() == 2 &&
        (take_surd(base[0], base[1], exponent, x) || take_surd(base[1], base[0], exponent, x)))
      return true;
    if (base.is(Kind::add) && count <= 0) {
      const Expr level = level_of(base, x);
      if (level == 0) return false;
      if (!exponent.known(kInteger)) positive.push_back(level);
      constant = constant * (level.known(kPositive) ? spread_power(level, exponent) : pow(level, exponent));
      return take_call("^", exponent, expand(base - level) / level, x);
    }
    if (!base.is(Kind::call) || base.size() == 0 || base.size() > 2 || count <= 0 || count > kMostPieces) return false;
    const Expr argument = base.args().back() - (base.is_call("log") ? 1 : 0);
    if (!take_call(base.name(), base.size() > 1 ? base[0] : 0, argument, x)) return false;
    all.insert(all.end(), count - 1, Piece(all.back()));
    return true;
  }

  // (root + other)^exponent, where the squares of the two terms differ by a constant.
  bool take_surd(const Expr& root, const Expr& other, const Expr& exponent, const Expr& x) {
    if (!root.is(Kind::pow) || root[1] != rational(1, 2) || !root[0].is(Kind::add)) return false;
    const Expr gap = expand(root[0] - other * other);
    if (gap == 0 || contains(gap, x) || !contains(other, x)) return false;
    positive.push_back(gap);
    constant = constant * pow(sqrt(gap), exponent);
    const int side = looks_negative(other) ? -1 : 1;
    return take_call("surd", side * exponent, side * other / sqrt(gap), x);
  }

  static Expr level_of(const Expr& sum, const Expr& x) { return collect_terms(expand(sum), {x})[1]; }

  bool take_call(const std::string& name, const Expr& order, const Expr& argument, const Expr& x) {
    const std::map<Expr, Expr> terms = collect_terms(expand(argument), {x});
    if (terms.size() != 1 || contains(order, x)) return false;
    const auto [base, power] = base_and_exponent(terms.begin()->first);
    const Expr& slope = terms.begin()->second;
    all.push_back({name, order, slope.is(Kind::add) ? factored(slope) : slope, power});
    return base == x && !contains(power, x);
  }
};

// Those of each pair's function, with one in u itself first. There are none if it is no product.
struct PatternOfPair {
  const MellinPair* pair;
  std::vector<Piece> pieces;
};

const Exprs& parameters_of_patterns() {
  static const Exprs symbols = {Expr::symbol("#v"), Expr::symbol("#w"), Expr::symbol("#p")};
  return symbols;
}

const std::vector<PatternOfPair>& patterns_of_pairs() {
  static const std::vector<PatternOfPair> patterns = [] {
    const Unmetered free;
    const Expr x = Expr::symbol("#x", kPositive);
    std::vector<PatternOfPair> found;
    for (const MellinPair& pair : mellin_pairs()) {
      Pieces pieces;
      const Expr function = pair.value(x, parameters_of_patterns());
      if (!pieces.take_product(function, x)) continue;
      std::ranges::stable_partition(pieces.all,
                                    [](const Piece& piece) { return piece.power == 1 && piece.name != "exp"; });
      found.push_back({&pair, pieces.all});
    }
    return found;
  }();
  return patterns;
}

std::optional<MellinFactor> matched(const PatternOfPair& pattern, const std::vector<Piece>& pieces) {
  MellinFactor factor{pattern.pair, {}, pieces[0].slope / pattern.pieces[0].slope, pieces[0].power};
  if (!factor.scale.known(kPositive)) return std::nullopt;
  Substitution orders;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const auto& [name, order, slope, power] = pattern.pieces[i];
    if (name != pieces[i].name || pieces[i].power != power * factor.power ||
        pieces[i].slope != slope * pow(factor.scale, power) ||
        (!order.has_symbols() ? order : orders.try_emplace(order, pieces[i].order).first->second) != pieces[i].order)
      return std::nullopt;
  }
  factor.parameters = substitute(list(parameters_of_patterns()), orders).args();
  return factor;
}

// What the function is multiplied by when its argument changes sign.
std::optional<Expr> symmetry_of(const Piece& piece) {
  if (piece.name == "besselj" || piece.name == "besseli")
    return piece.order.known(kInteger) ? std::optional(pow(-1, piece.order)) : std::nullopt;
  const Function* function = find_function(Expr::node(Kind::call, {piece.slope}, piece.name));
  if (function == nullptr || (function->parity != Parity::odd && function->parity != Parity::even)) return std::nullopt;
  return function->parity == Parity::odd ? -1 : 1;
}

// These two go by names alone, so that a product of another kind is declined before any case is split.
bool may_be_one_pair(const std::vector<Piece>& pieces) {
  return std::ranges::any_of(patterns_of_pairs(), [&pieces](const PatternOfPair& pattern) {
    return std::ranges::is_permutation(pattern.pieces, pieces, {}, &Piece::name, &Piece::name);
  });
}

bool is_in_some_pair(const Piece& piece) {
  return std::ranges::any_of(patterns_of_pairs(),
                             [&piece](const PatternOfPair& pattern) { return pattern.pieces[0].name == piece.name; });
}

}  // namespace

MellinForm MellinFactor::in_own_variable(const Expr& s) const {
  return pair == nullptr ? MellinForm{1, {s}} : pair->transform(s, parameters).times({spread_power(scale, -s)});
}

MellinProduct::MellinProduct(const Expr& g, const Expr& x, Count count, SignOf sign) : sign_(std::move(sign)) {
  const auto refuse = [] { fail(Fault::unable, "It is no product of functions with known Mellin transforms."); };
  Pieces pieces;
  if (!pieces.take_product(g, x) || std::ssize(pieces.all) > kMostPieces ||
      !(count == Count::one ? may_be_one_pair(pieces.all) : std::ranges::all_of(pieces.all, is_in_some_pair)) ||
      !std::ranges::all_of(pieces.positive, [this](const Expr& e) { return sign_(e) > 0; }))
    refuse();
  constant_ = pieces.constant;
  pieces_ = pieces.all;
  std::map<Expr, Expr> symbols;
  for (Piece& piece : pieces_) {
    const int side = sign_(piece.slope);
    if (side == 0) refuse();
    // Each factor keeps its own symbol, so that a and a^2 stay related.
    Exprs sizes;
    for (const Expr& factor : factors_of(piece.slope)) {
      const auto [base, exponent] = base_and_exponent(factor);
      if (!base.has_symbols() || base.known(kPositive) || !exponent.known(kReal)) {
        sizes.push_back(abs(factor));
        continue;
      }
      const bool is_even = (exponent / 2).is_integer();
      const Expr size = is_even && !base.known(kNegative) ? abs(base) : sign_(base) * base;
      const Expr symbol = symbols.try_emplace(size, fresh_symbol(kPositive)).first->second;
      scales_[symbol] = size;
      sizes.push_back(pow(symbol, exponent));
    }
    const std::optional<Expr> symmetry = side < 0 ? symmetry_of(piece) : std::nullopt;
    piece.slope = (symmetry ? 1 : side) * mul(sizes);
    constant_ = constant_ * symmetry.value_or(1);
  }
}

std::optional<MellinFactor> MellinProduct::factor_of(const std::vector<Piece>& pieces, bool is_cut_off) const {
  if (pieces.empty()) return is_cut_off ? std::optional(MellinFactor()) : std::nullopt;
  for (const PatternOfPair& pattern : patterns_of_pairs()) {
    if (pattern.pieces.size() != pieces.size() || (pattern.pair->sort == MellinPair::Sort::cut_off) != is_cut_off)
      continue;
    std::optional<MellinFactor> factor = matched(pattern, pieces);
    if (!factor) factor = matched(pattern, {pieces.rbegin(), pieces.rend()});
    if (factor && (!is_cut_off || (factor->scale == 1 && sign_(factor->power) > 0))) return factor;
  }
  return std::nullopt;
}

std::optional<MellinFactor> MellinProduct::as_one() const { return factor_of(pieces_, false); }

std::vector<std::pair<MellinFactor, MellinFactor>> MellinProduct::as_two(bool is_cut_off) const {
  std::vector<std::pair<MellinFactor, MellinFactor>> readings;
  for (unsigned chosen = 0; chosen < 1U << pieces_.size(); ++chosen) {
    std::array<std::vector<Piece>, 2> parts;
    for (size_t i = 0; i < pieces_.size(); ++i) parts.at((chosen >> i) % 2).push_back(pieces_[i]);
    const std::optional<MellinFactor> first = factor_of(parts[0], false);
    const std::optional<MellinFactor> second = first ? factor_of(parts[1], is_cut_off) : std::nullopt;
    const bool is_repeated = first && !is_cut_off && !first->is_series() && chosen % 2 != 0;
    if (second && !second->is_series() && !is_repeated) readings.emplace_back(*first, *second);
  }
  return readings;
}

}  // namespace reckon
