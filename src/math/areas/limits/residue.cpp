// At a pole, a residue is read off the Laurent series. At an essential singularity of a function that is meromorphic on
// the rest of the sphere, it is minus the sum of the other residues. There is none if the function keeps to powers near
// the point, and yet has no one series in whole powers along all rays.
#include "math/areas/limits/questions.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/translator.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kOrdersToFindBranch = 8;  // Past the leading term.

Expr no_residue() { return Expr::text("no residue"); }

// cos(sqrt(z)) does not change with the sign of the root, and so is meromorphic in z if it is in the root.
bool is_even_in_root(Forms& forms, const Expr& f, const Expr& z, const Expr& point) {
  const Expr w = fresh_symbol(0);
  const Expr in_root = rewrite_up(substitute(f, z, point + w * w), [&w](const Expr& e) {
    const bool is_root = e.is(Kind::pow) && e[0] == w * w && (2 * e[1]).is_integer();
    return is_root ? pow(w, 2 * e[1]) : e;
  });
  return in_root == substitute(in_root, w, -w) && Translator(forms, w, forms.scale.base()).is_meromorphic(in_root);
}

std::optional<Expr> at_pole(const Expr& f, const Expr& z, const Expr& point, Branch& branch) {
  Forms forms({z, point, 1}, branch);
  Translator translator(forms, z, point + forms.scale.base());
  if (!translator.is_meromorphic(f) && !is_even_in_root(forms, f, z, point)) return std::nullopt;
  const std::vector<PowerTerm> terms = forms.expander.powers_of_base(translator.form_of(f), 0);
  return !terms.empty() && branch.is_zero(terms.back().exponent + 1) ? terms.back().coefficient : 0;
}

// Whether it is made of rational functions, and of entire functions of polynomials in 1/(z - point).
bool is_rational_elsewhere(const Expr& f, const Expr& z, const Expr& point) {
  if (is_rational_function(f, z)) return true;
  const Expr w = fresh_symbol(0);
  if (f.is_exp() || f.is_among(kEntire)) return is_polynomial(cancel(substitute(f.args().back(), z, point + 1 / w)), w);
  const bool is_polynomial_step =
      f.is(Kind::add) || f.is(Kind::mul) || (f.is(Kind::pow) && f[1].is_integer() && f[1].known(kPositive));
  return is_polynomial_step &&
         std::ranges::all_of(f.args(), [&](const Expr& part) { return is_rational_elsewhere(part, z, point); });
}

Exprs other_poles(const Expr& f, const Expr& z, const Expr& point, Branch& branch) {
  Exprs poles = {point};
  for (const Expr& part :
       parts_where(f, [&z](const Expr& e) { return e.is(Kind::pow) && e[1].known(kNegative) && contains(e[0], z); })) {
    for (const auto& entry : factorization(part[0]).factors) {
      const Exprs c = coefficients(entry.first, z).value_or(Exprs());
      if (c.size() == 1) continue;
      if (c.size() < 2 || c.size() > 3 || branch.is_zero(c.back()))
        fail(Fault::unable, "Its other poles could not be found.");
      const Expr roots =
          formula(c.size() == 2 ? "[-u/v]" : "[(sqrt(v^2 - 4*u*w) - v)/(2*w), -(sqrt(v^2 - 4*u*w) + v)/(2*w)]", c);
      for (const Expr& root : roots.args()) {
        if (std::ranges::none_of(poles, [&](const Expr& known) { return branch.is_zero(known - root); }))
          poles.push_back(root);
      }
    }
  }
  poles.erase(poles.begin());
  return poles;
}

// [the residue, places that a circle round the point should not reach...]
std::optional<Expr> by_other_residues(const Expr& f, const Expr& z, const Expr& point, Branch& branch) {
  if (!is_rational_elsewhere(f, z, point)) return std::nullopt;
  Exprs poles = other_poles(f, z, point, branch);
  std::optional<Expr> total = at_pole(substitute(f, z, point + 1 / z) / (z * z), z, 0, branch);
  for (const Expr& pole : poles) {
    const std::optional<Expr> own = at_pole(f, z, pole, branch);
    total = total && own ? std::optional(*total - *own) : std::nullopt;
  }
  if (!total) return std::nullopt;
  poles.insert(poles.begin(), {tidy(*total), point + 1});
  return list(poles);
}

// Whether a smooth function in it has an argument that grows as a power. Close to an essential singularity, it may
// follow any series along a ray.
bool may_be_essential(Translator& translator, Forms& forms, const Expr& f, const Expr& z) {
  return any_part(f, [&](const Expr& e) {
    const bool is_smooth =
        e.is(Kind::pow) || (e.is(Kind::call) && is_scalar(e) && !e.is_among("log abs sign re im arg conj"));
    if (!is_smooth || e.size() == 0 || !contains(e.args().back(), z)) return false;
    const std::optional<AsymptoticTerm> lead = forms.expander.lasting_lead(translator.form_of(e.args().back()));
    return lead && lead->size != 1;
  });
}

bool has_branch(const Expr& f, const Expr& z, const Expr& point, Branch& branch) {
  Forms forms({z, point, 1}, branch);
  const Expr& t = forms.scale.base();
  Translator translator(forms, z, point + t);
  if (may_be_essential(translator, forms, f, z)) return false;
  const Expr along = translator.form_of(f);
  const std::optional<AsymptoticTerm> lead = forms.expander.lead(along);
  const Expr least = (lead ? lead->size : 1) * pow(t, kOrdersToFindBranch);
  const AsymptoticSeries series = forms.expander.expand(along, kOrdersToFindBranch, least);
  Exprs laurent;
  for (const auto& [coefficient, size] : series.terms) {
    const auto [level, exponent] = base_and_exponent(size);
    if (size != 1 && (level != t || !branch.is_zero(sin(pi() * exponent))))
      return forms.oscillations.is_firm(coefficient);
    laurent.push_back(coefficient * size);
  }
  return std::ranges::any_of(Exprs{imaginary_unit(), -1, -imaginary_unit()}, [&](const Expr& direction) {
    const Expr gap =
        Translator(forms, z, point + direction * t).form_of(f) - substitute(add(laurent), t, direction * t);
    const AsymptoticSeries rest = forms.expander.expand(gap, 1, series.remainder.value_or(least) / sqrt(t));
    return !rest.terms.empty() && forms.oscillations.is_firm(rest.terms[0].coefficient);
  });
}

std::optional<Expr> residue_outcome(const Residue& q, Branch& branch) {
  const Expr f = branch.specialised(q.f);
  const Expr point = branch.specialised(q.point);
  if (const std::optional<Expr> value = at_pole(f, q.z, point, branch)) return list({tidy(*value)});
  if (std::optional<Expr> outcome = by_other_residues(f, q.z, point, branch)) return outcome;
  return has_branch(f, q.z, point, branch) ? std::optional(list({no_residue()})) : std::nullopt;
}

}  // namespace

std::optional<Candidate> by_laurent_series(const Residue& q) {
  if (is_infinite(q.point)) fail(Fault::bad_input, "For the residue at infinity, take that of -f(1/w)/w^2 at 0.");
  if (q.derived) return q.derived;
  const std::vector<Case> cases =
      without_empty(cases_of(q.scope, [&q](Branch& branch) { return residue_outcome(q, branch); }), q.scope);
  const auto has_residue = [](const Case& each) { return is_generic(each) && each.outcome[0] != no_residue(); };
  const auto best = std::ranges::find_if(cases, has_residue);
  if (best != cases.end()) {
    q.derived.emplace(best->outcome[0]);
    q.derived->conditions = best->conditions;
    q.derived->witnesses.assign(best->outcome.args().begin() + 1, best->outcome.args().end());
  } else if (std::ranges::all_of(cases, [](const Case& each) { return each.outcome == list({no_residue()}); })) {
    q.derived = Candidate::no_value("It is not analytic all around that point, and so has no residue there.");
  } else {
    fail(Fault::unable, "No Laurent series was found there.");
  }
  return q.derived;
}

}  // namespace reckon
