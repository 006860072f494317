#include "math/term/folds.h"

#include <algorithm>

#include "base/text.h"
#include "math/term/print.h"
#include "math/term/transformed.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr std::string_view kSealedSum = "$sum";
constexpr std::string_view kSealedProduct = "$product";

Expr hole(size_t place, Facts facts = 0) { return Expr::symbol(fmt::format("${}", place), facts); }
Expr own_index(Facts facts = 0) { return Expr::symbol("$k", facts); }

Facts facts_of_index(const Expr& low) { return kInteger | (low.known(kNonnegative) ? low.facts() & kPositive : 0); }

OpenFold opened_call(std::string_view name, const Exprs& args) {
  const Expr& seal = args[0];
  Substitution values;
  for (size_t i = 1; i < args.size(); ++i) values[hole(i)] = args[i];
  const Expr low = substitute(seal[1], values);
  const Expr k = values[own_index()] = fresh_symbol(facts_of_index(low));
  return {name == kSealedSum ? Kind::add : Kind::mul,
          substitute(seal[0], values),
          k,
          low,
          substitute(seal[2], values),
          seal.name().substr(1)};
}

// The first of the names that would not be read as something else in e, as i would in i*x or in x_i.
Expr unused_name(const std::string& preferred, std::string_view others, const Expr& e) {
  const Exprs names = parts_within(e, [](const Expr& p) { return p.size() == 0 || is_unknown(p); });
  const auto is_free = [&names](const std::string& name) {
    return std::ranges::none_of(names, [&name](const Expr& used) {
      return (is_unknown(used) ? unknown_name(used) : used.name()) == name || used.name().ends_with("_" + name);
    });
  };
  if (!preferred.empty() && !preferred.starts_with('~') && is_free(preferred)) return Expr::symbol(preferred);
  for (const std::string& name : split(others, ' ')) {
    if (is_free(name)) return Expr::symbol(name);
  }
  for (long count = 1;; ++count) {
    if (const std::string name = fmt::format("{}{}", others[0], count); is_free(name)) return Expr::symbol(name);
  }
}

Expr written_fold(const Expr& e) {
  const OpenFold fold = opened(e);
  const Expr k = Expr::symbol(unused_name(fold.shown, "k j m l p q", e).name(), fold.k.facts());
  return Expr::raw(Kind::call, {fold.at(k), k, fold.low, fold.high}, fold.is_sum() ? "sum" : "product");
}

// An argument that is not a symbol of its own is put in after the differentiation.
Expr written_partial(const Expr& use) {
  const std::vector<size_t> places = derived_places(use);
  Exprs args = use.args();
  Exprs later;
  for (size_t i = 0; i < args.size(); ++i) {
    const auto holds_it = [&](const Expr& arg) { return contains(arg, use[i]); };
    const bool is_own = use[i].is(Kind::symbol) && std::ranges::count_if(use.args(), holds_it) == 1;
    if (is_own || std::ranges::count(places, i) == 0) continue;
    args[i] = unused_name("", "u v w z", list({use, list(args)}));
    later.push_back(equation(args[i], use[i]));
  }
  Expr written = Expr::raw(Kind::call, args, unknown_name(use));
  for (size_t i = 0; i < args.size(); ++i) {
    const long times = std::ranges::count(places, i);
    if (times == 0) continue;
    written = Expr::raw(Kind::call, times == 1 ? Exprs{written, args[i]} : Exprs{written, args[i], times}, "diff");
  }
  if (later.empty()) return written;
  return Expr::raw(Kind::call,
                   later.size() == 1 ? Exprs{written, later[0][0], later[0][1]} : Exprs{written, list(later)}, "subs");
}

// The same for a place of the transform.
Expr written_transform(const Expr& e) {
  const Expr t = unused_name("t", "u v w z", e);
  const bool is_own = e[1].is(Kind::symbol) && !contains(e[0], e[1]);
  const Expr s = is_own ? e[1] : unused_name("s", "p q r", e);
  Expr written = Expr::raw(Kind::call, {substitute(e[0], transformed_time(), t), t, s}, "laplace");
  if (e[2] != 0) written = Expr::raw(Kind::call, e[2] == 1 ? Exprs{written, s} : Exprs{written, s, e[2]}, "diff");
  return is_own ? written : Expr::raw(Kind::call, {written, s, e[1]}, "subs");
}

}  // namespace

std::optional<Exprs> OpenFold::indices() const {
  for (const Expr& bound : {low, high}) {
    if (bound.is_number() && !bound.is_integer())
      fail(Fault::unable, "The bounds of a sum or product must be whole numbers, not {}.", quote(bound));
  }
  const Expr count = is_endless() ? infinity() : high - low + 1;
  if (!count.is_integer() || count.value() > kMostTermsWrittenOut) return std::nullopt;
  Exprs all;
  for (long i = 0; i < count.value(); ++i) all.push_back(low + i);
  return all;
}

Expr sealed(const OpenFold& fold) {
  if (const std::optional<Exprs> indices = fold.indices())
    return fold.joined(mapped(*indices, [&fold](const Expr& index) { return fold.at(index); }));
  if (fold.term == fold.joined({})) return fold.term;
  const Expr range = list({fold.low, fold.high});
  Exprs args = parts_where(list({fold.term, range}), [&fold](const Expr& part) {
    return (part.is(Kind::symbol) && part != fold.k) || part.is(Kind::decimal);
  });
  std::sort(args.begin(), args.end());
  Substitution holes = {{fold.k, own_index(fold.k.facts())}};
  for (size_t i = 0; i < args.size(); ++i) holes[args[i]] = hole(i + 1, args[i].facts());
  const Expr parts = substitute(list({fold.term, fold.low, fold.high}), holes);
  args.insert(args.begin(), Expr::node(Kind::call, parts.args(), kTemplateMark + fold.shown));
  return Expr::node(Kind::call, std::move(args), std::string(fold.is_sum() ? kSealedSum : kSealedProduct));
}

OpenFold opened(const Expr& fold) { return opened_call(fold.name(), fold.args()); }

Expr resealed(std::string_view name, const Exprs& args) { return sealed(opened_call(name, args)); }

// An empty sum is 0, and an empty product 1. An endless product may go to 0.
Facts facts_of_fold(const Expr& fold) {
  const OpenFold open = opened(fold);
  const Facts kept = open.is_sum() ? kInteger | kNonnegative | kNonpositive
                                   : kInteger | kNonnegative | (open.is_endless() ? 0 : kNonzero);
  return open.term.facts() & kept;
}

Expr rewrite_within(const Expr& e, const std::function<Expr(const Expr&)>& change) {
  const auto inner = [&change](const Expr& part) { return rewrite_within(part, change); };
  if (!is_fold(e)) return change(map_args(e, inner));
  const OpenFold fold = opened(e);
  return change(sealed(fold.of(inner(fold.term)).between(inner(fold.low), inner(fold.high))));
}

Exprs parts_within(const Expr& e, const Predicate& wanted) {
  Exprs found;
  for (const Expr& part : parts_where(e, [&wanted](const Expr& p) { return is_fold(p) || wanted(p); })) {
    if (is_fold(part)) {
      const OpenFold fold = opened(part);
      std::ranges::copy(parts_within(list({fold.term, fold.low, fold.high}), wanted), std::back_inserter(found));
    }
    if (wanted(part)) found.push_back(part);
  }
  return found;
}

std::optional<Expr> in_written_form(const Expr& e) {
  if (is_fold(e)) return written_fold(e);
  if (is_transformed(e)) return written_transform(e);
  return is_partial_derivative(e) ? std::optional(written_partial(e)) : std::nullopt;
}

}  // namespace reckon
