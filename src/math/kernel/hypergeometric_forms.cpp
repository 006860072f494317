// A hypergeometric series that ends is written out. An upper parameter that is a whole number m above a lower one is
// removed with it, by Vandermonde's sum of m + 1 terms. Any other series is reduced to a contiguous one that has a
// closed form or came before it, perhaps after the transformation of Kummer, Euler or Pfaff.
#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/contiguous_series.h"
#include "math/kernel/nearly_everywhere.h"
#include "math/kernel/signs.h"
#include "math/kernel/special_forms.h"

namespace reckon {
namespace {

constexpr long kMostWrittenTerms = 100;       // Each has as many factors.
constexpr size_t kMostOrderedParameters = 4;  // Of each kind, since all of their orders are tried.

// factor*hyper(parameters, z)
struct ScaledSeries {
  SeriesParameters parameters;
  Expr z;
  Expr factor = 1;
};

// The term of index k.
Expr series_term(const SeriesParameters& p, const Expr& z, long k) {
  const auto rising = [k](const Exprs& all) {
    return mul(mapped(all, [k](const Expr& u) { return rising_factorial(u, k); }));
  };
  return rising(p.upper) * pow(z, k) / (rising(p.lower) * rising_factorial(1, k));
}

std::optional<long> count_from_zero(const Expr& u) {
  const std::optional<long> count = u.small_integer();
  return count && *count >= 0 ? count : std::nullopt;
}

std::optional<long> last_index(const Exprs& upper) {
  std::optional<long> last;
  for (const Expr& a : upper) {
    if (const auto count = count_from_zero(-a)) last = std::min(last.value_or(*count), *count);
  }
  return last;
}

std::optional<Expr> written_out(const SeriesParameters& p, const Expr& z, long last) {
  if (last > kMostWrittenTerms) return std::nullopt;
  // It has no value if the first term that is left out is 0/0.
  for (const Expr& b : p.lower) {
    if (!is_rarely_zero(rising_factorial(b, last + 1))) return std::nullopt;
  }
  Exprs terms;
  for (long k = 0; k <= last; ++k) terms.push_back(series_term(p, z, k));
  return add(terms);
}

// The first value that `find` gives for some order of the parameters.
std::optional<Expr> in_some_order(SeriesParameters p,
                                  const std::function<std::optional<Expr>(const SeriesParameters&)>& find) {
  std::sort(p.upper.begin(), p.upper.end());
  std::sort(p.lower.begin(), p.lower.end());
  do {
    do {
      if (auto value = unless_refused([&] { return find(p); })) return value;
    } while (std::next_permutation(p.lower.begin(), p.lower.end()));
  } while (std::next_permutation(p.upper.begin(), p.upper.end()));
  return std::nullopt;
}

std::optional<Expr> from_known_series(const KnownSeries& base, const SeriesParameters& wanted, const Expr& z) {
  const Expr t = fresh_symbol(0);
  const std::optional<Exprs> weights = contiguous_weights(base.parameters, wanted, t);
  if (!weights) return std::nullopt;
  const Exprs slopes = base.slopes();
  if (!gammas_rarely_have_poles(list(slopes))) return std::nullopt;
  Exprs terms;
  for (size_t k = 0; k < slopes.size(); ++k) terms.push_back(substitute(factored(weights->at(k)), t, z) * slopes[k]);
  return add(terms);
}

class SeriesReducer {
 public:
  explicit SeriesReducer(const Scope& scope) : scope_(scope) {}

  Expr reduced(const SeriesParameters& given, const Expr& z) {
    const SeriesParameters p = {mapped(given.upper, expand), mapped(given.lower, expand)};
    const std::optional<Expr> value = unless_refused([&] { return value_of(p, z); });
    return value ? *value : call("hyper", {list(p.upper), list(p.lower), z});
  }

 private:
  std::optional<Expr> value_of(const SeriesParameters& p, const Expr& z) {
    if (const auto last = last_index(p.upper)) return written_out(p, z, *last);
    if (p.upper.size() > p.lower.size() + 1 || !std::ranges::all_of(p.lower, is_rarely_pole)) return std::nullopt;
    const bool is_regular = is_rarely_zero(z) && (p.upper.size() <= p.lower.size() || is_rarely_zero(expand(1 - z)));
    if (auto value = without_close_pair(p, z, is_regular ? kMostWrittenTerms : 0)) return value;
    if (std::max(p.upper.size(), p.lower.size()) > kMostOrderedParameters) return std::nullopt;
    if (is_regular) return by_contiguity(p, z);
    if (z != 1) return std::nullopt;
    const bool converges = is_positive(expand(add(p.lower) - add(p.upper)));
    return in_some_order(p, [converges](const SeriesParameters& ordered) {
      const std::optional<Expr> value = series_at_one(ordered, converges);
      return value && gammas_rarely_have_poles(*value) ? value : std::nullopt;
    });
  }

  std::optional<Expr> without_close_pair(const SeriesParameters& p, const Expr& z, long widest_gap) {
    for (long i = 0; i < std::ssize(p.upper); ++i) {
      for (long j = 0; j < std::ssize(p.lower); ++j) {
        const std::optional<long> gap = count_from_zero(expand(p.upper[i] - p.lower[j]));
        if (!gap || *gap > widest_gap) continue;
        SeriesParameters rest = p;
        rest.upper.erase(rest.upper.begin() + i);
        rest.lower.erase(rest.lower.begin() + j);
        Exprs terms;
        for (long k = 0; k <= *gap; ++k) {
          const auto raised = [k](const Expr& u) { return u + k; };
          terms.push_back(series_term(rest, z, k) * rising_factorial(*gap - k + 1, k) /
                          rising_factorial(p.lower[j], k) *
                          reduced({mapped(rest.upper, raised), mapped(rest.lower, raised)}, z));
        }
        return add(terms);
      }
    }
    return std::nullopt;
  }

  std::optional<Expr> by_contiguity(const SeriesParameters& p, const Expr& z) {
    for (const ScaledSeries& form : transformations(p, z)) {
      const auto value = in_some_order(form.parameters, [&](const SeriesParameters& ordered) -> std::optional<Expr> {
        std::vector<KnownSeries> known = closed_series_near(ordered, form.z);
        for (const ScaledSeries& base : bases_) {
          if (cancel(base.z - form.z) == 0) known.push_back(series_as_itself(base.parameters, base.z));
        }
        for (const KnownSeries& base : known) {
          if (auto sum = unless_refused([&] { return from_known_series(base, ordered, form.z); })) return sum;
        }
        return std::nullopt;
      });
      if (value) return form.factor * *value;
    }
    bases_.push_back({p, z});
    return std::nullopt;
  }

  std::vector<ScaledSeries> transformations(const SeriesParameters& p, const Expr& z) const {
    std::vector<ScaledSeries> forms = {{p, z}};
    if (p.lower.size() != 1 || p.upper.empty()) return forms;
    const Exprs& a = p.upper;
    const Exprs rest = mapped(a, [&p](const Expr& each) { return expand(p.lower[0] - each); });
    if (a.size() == 1) {
      forms.push_back({{rest, p.lower}, -z, exp(z)});
      return forms;
    }
    forms.push_back({{rest, p.lower}, z, pow(1 - z, expand(rest[0] - a[1]))});
    // On the cut, Pfaff's transformation would give the limit from the other side.
    if (!is_positive(cancel(1 - z))) return forms;
    for (size_t i = 0; i < 2; ++i)
      forms.push_back({{{a[i], rest[1 - i]}, p.lower}, cancel(z / (z - 1)), pow(1 - z, -a[i])});
    return forms;
  }

  bool is_positive(const Expr& u) const { return u.known(kReal) && (proved_facts(u, scope_) & kPositive) == kPositive; }

  const Scope& scope_;
  std::vector<ScaledSeries> bases_;
};

}  // namespace

Expr in_hypergeometric_basis(const Expr& e, const Scope& scope) {
  SeriesReducer reducer(scope);
  Substitution values;
  for (const Expr& series : generators_among(e, "hyper"))
    values[series] = reducer.reduced({series[0].args(), series[1].args()}, series[2]);
  return rewrite_generators(e, [&values](const Expr& part) { return part.is_call("hyper") ? values.at(part) : part; });
}

}  // namespace reckon
