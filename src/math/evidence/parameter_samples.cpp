#include "math/evidence/parameter_samples.h"

#include <set>
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

void add_if_allowed(std::vector<Substitution>& samples, Substitution usual, const Expr& parameter, const Expr& value,
                    const Scope& scope) {
  usual[parameter] = value;
  if (is_allowed(usual, scope)) samples.push_back(std::move(usual));
}

}  // namespace

std::vector<Substitution> samples_across_shifts(const Expr& e, const Exprs& parameters, size_t count,
                                                const Scope& scope) {
  std::set<std::pair<Expr, Expr>> zeros;
  for (const Expr& sum : parts_where(e, [](const Expr& part) { return part.is(Kind::add); })) {
    const Exprs own = symbols_of(sum);
    const bool is_in_one = own.size() == 1 && own[0].known(kReal) && std::ranges::count(parameters, own[0]) > 0;
    const auto line = is_in_one ? slope_and_offset(sum, own[0]) : std::nullopt;
    if (line && line->first.is_number() && line->second.is_number()) zeros.emplace(own[0], -line->second / line->first);
  }
  const std::vector<Substitution> usual =
      zeros.empty() ? std::vector<Substitution>() : sample_values(parameters, count, scope);
  std::vector<Substitution> samples;
  for (const auto& entry : usual.empty() ? decltype(zeros)() : zeros) {
    const Expr& parameter = entry.first;
    const Expr& zero = entry.second;
    const auto is_above = [&](const Substitution& sample) { return (sample.at(parameter) - zero).known(kPositive); };
    if (std::ranges::any_of(usual, is_above) && !std::ranges::all_of(usual, is_above)) continue;
    const Expr step =
        parameter.known(kInteger) ? 1 : rational(715, 1024);  // Exact as a ball, and special to no formula.
    for (const int side : {-1, 1}) add_if_allowed(samples, usual[0], parameter, zero + side * step, scope);
  }
  return samples;
}

std::vector<Substitution> samples_with_whole_exponents(const Expr& e, const Expr& x, const Exprs& parameters,
                                                       const Scope& scope) {
  Exprs exponents;
  for (const Expr& power : parts_where(e, [&x](const Expr& p) { return p.is(Kind::pow) && contains(p[0], x); }))
    exponents.push_back(power[1]);
  std::vector<Substitution> samples;
  for (const Expr& parameter : symbols_except(list(exponents), x)) {
    for (const Substitution& usual :
         parameter.known(kInteger) ? std::vector<Substitution>() : sample_values(parameters, 1, scope)) {
      for (const int value : {2, 3}) add_if_allowed(samples, usual, parameter, value, scope);
    }
  }
  return samples;
}

}  // namespace reckon
