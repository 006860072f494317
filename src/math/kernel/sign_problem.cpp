#include "math/kernel/sign_problem.h"

#include <algorithm>
#include <set>
#include "math/kernel/subgoals.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr long kTermProductsInAStep = 40;

void collect_atoms(const SignClaim& claim, std::set<std::tuple<const Poly*, int, bool>>& seen,
                   std::vector<SignClaim>& atoms) {
  if (claim.polynomial && seen.emplace(claim.polynomial.get(), claim.sign, claim.is_strict).second)
    atoms.push_back(claim);
  for (const SignClaim& part : claim.parts) collect_atoms(part, seen, atoms);
}

// It is paid for beforehand, since a few roots make products that would take minutes.
Poly paid_product(const Poly& a, const Poly& b) {
  spend_steps(a.length() * b.length() / kTermProductsInAStep);
  return a * b;
}

Poly paid_power(const Poly& p, size_t exponent) {
  return exponent == 1 ? p : paid_product(paid_power(p, exponent - 1), p);
}

// p(r) = A + B*r + C*r^2 + ..., where the parts A, B, C ... are polynomials in t = r^n for a prime n.
struct InPower {
  std::vector<SharedPoly> parts;
  size_t count = 0;  // Of those that are not 0.
  SharedPoly norm;   // It is 0 where p is.
};

InPower in_power(const Ring& ring, const Poly& p, size_t x, ulong prime) {
  InPower result;
  std::vector<ulong> present;
  for (Poly& part : by_residues_of(ring, p, x, prime)) {
    if (!part.is_zero()) present.push_back(result.parts.size());
    result.parts.push_back(std::make_shared<const Poly>(std::move(part)));
  }
  result.count = present.size();
  if (present.empty() || present.back() == 0) {
    result.norm = result.parts[0];
    return result;
  }
  const Poly t = variable_of(ring, x);
  Poly norm(ring);
  for (const ulong j : present) {
    const Poly term = t.power(j) * paid_power(*result.parts[j], prime);
    norm = prime == 2 && j == 1 ? norm - term : norm + term;
  }
  if (result.count > 2) {
    require_shape(prime == 3);
    norm = norm - Poly(ring, 3) * t * paid_product(paid_product(*result.parts[0], *result.parts[1]), *result.parts[2]);
  }
  result.norm = std::make_shared<const Poly>(std::move(norm));
  return result;
}

// A + B*r has the sign of A and B if they agree, and else of the one that A^2 - B^2*r^2 shows to be larger.
// For an odd n, u + v has the sign of u^n + v^n. And u^3 + v^3 + w^3 - 3*u*v*w is u + v + w times a factor that is
// positive unless u = v = w, when any one of them has the sign of the sum.
SignClaim atom_in_power(const SignClaim& atom, const InPower& p) {
  const auto part = [&](size_t j, bool is_strict = false) { return SignClaim{p.parts[j], atom.sign, is_strict}; };
  SignClaim norm{p.norm, atom.sign, atom.is_strict};
  if (p.norm == p.parts[0]) return norm;
  if (p.parts.size() == 2) {
    return any_signs({all_signs({part(0, atom.is_strict), part(1)}), all_signs({part(0), {p.norm, 1, atom.is_strict}}),
                      all_signs({part(1), {p.norm, -1, atom.is_strict}})});
  }
  if (p.count <= 2) return norm;
  return any_signs({all_signs({part(0, atom.is_strict), part(1), part(2)}),
                    all_signs({any_signs({part(0), part(1), part(2)}), norm})});
}

// The change is made once for each polynomial, which many atoms may share.
template <typename Change>
auto remembered(Change change) {
  return [change, known = std::map<SharedPoly, decltype(change(SharedPoly()))>()](const SharedPoly& p) mutable {
    const auto found = known.find(p);
    return found != known.end() ? found->second : known.emplace(p, change(p)).first->second;
  };
}

}  // namespace

SignClaim sign_atom(Poly p, bool is_strict) { return {std::make_shared<const Poly>(std::move(p)), 1, is_strict}; }

SignClaim joined_signs(bool needs_all, std::vector<SignClaim> parts) {
  SignClaim whole{.needs_all = needs_all};
  for (SignClaim& part : parts) {
    if (needs_all ? part.is_false() : part.is_true()) return std::move(part);
    if (!part.polynomial && part.needs_all == needs_all) {
      std::ranges::move(part.parts, std::back_inserter(whole.parts));
    } else {
      whole.parts.push_back(std::move(part));
    }
  }
  if (whole.parts.size() == 1) return std::move(whole.parts[0]);
  return whole;
}

SignClaim with_atoms(const SignClaim& claim, const std::function<SignClaim(const SignClaim&)>& change) {
  spend_steps(1);
  if (claim.polynomial) return change(claim);
  std::vector<SignClaim> parts;
  for (const SignClaim& part : claim.parts) {
    parts.push_back(with_atoms(part, change));
    if (claim.needs_all ? parts.back().is_false() : parts.back().is_true()) break;
  }
  return joined_signs(claim.needs_all, std::move(parts));
}

std::vector<SignClaim> atoms_of(const SignClaim& claim) {
  std::set<std::tuple<const Poly*, int, bool>> seen;
  std::vector<SignClaim> atoms;
  collect_atoms(claim, seen, atoms);
  return atoms;
}

std::vector<SignClaim> alternatives_of(const SignClaim& claim) {
  std::vector<SignClaim> atoms;
  for (const SignClaim& part : claim.parts) {
    if (!claim.needs_all && part.polynomial) atoms.push_back(part);
  }
  return atoms;
}

Poly signed_polynomial(const SignProblem& problem, const SignClaim& atom) {
  return Poly(*problem.ring, atom.sign) * *atom.polynomial;
}

Facts evident_facts(const Poly& p, const std::vector<Facts>& facts) {
  if (p.is_zero()) return kNonnegative | kNonpositive;
  const int sign = sign_of_term(p, 0);
  const long length = p.length();
  for (long i = 1; i < length; ++i) {
    if (sign_of_term(p, i) != sign) return kReal;
  }
  Facts found = sign > 0 ? kNonnegative : kNonpositive;
  Exponents exponents;
  for (long i = 0; i < length; ++i) {
    read_exponents(p, i, exponents);
    bool is_nonzero = true;
    for (size_t x = 0; x < facts.size(); ++x) {
      if (facts[x] == kReal && exponents[x] % 2 != 0) return kReal;
      is_nonzero = is_nonzero && (exponents[x] == 0 || facts[x] == kPositive);
    }
    if (is_nonzero) found |= kNonzero;
  }
  return found;
}

bool is_evidently(Facts wanted, const Poly& p, const std::vector<Facts>& facts) {
  return (evident_facts(p, facts) & wanted) == wanted;
}

bool has_variable(const SignProblem& problem, size_t x) {
  return std::ranges::any_of(problem.equations, [x](const Poly& p) { return p.degree(x) > 0; }) ||
         std::ranges::any_of(atoms_of(problem.claim),
                             [x](const SignClaim& atom) { return atom.polynomial->degree(x) > 0; });
}

SignProblem settled(SignProblem problem) {
  auto facts_of = remembered([&problem](const SharedPoly& p) { return evident_facts(*p, problem.facts); });
  problem.claim = with_atoms(problem.claim, [&facts_of](const SignClaim& atom) {
    const auto is_evident = [facts = facts_of(atom.polynomial)](int sign, bool is_strict) {
      const Facts wanted = (sign > 0 ? kNonnegative : kNonpositive) | (is_strict ? kNonzero : 0);
      return (facts & wanted) == wanted;
    };
    if (is_evident(atom.sign, atom.is_strict)) return all_signs({});
    return is_evident(-atom.sign, !atom.is_strict) ? any_signs({}) : atom;
  });
  std::erase_if(problem.equations, [](const Poly& p) { return p.is_zero(); });
  return problem;
}

SignProblem with_polynomials(SignProblem problem, const std::function<Poly(const Poly&)>& change) {
  auto changed = remembered([&change](const SharedPoly& p) { return std::make_shared<const Poly>(change(*p)); });
  problem.claim = with_atoms(problem.claim, [&changed](const SignClaim& atom) {
    return SignClaim{changed(atom.polynomial), atom.sign, atom.is_strict};
  });
  for (Poly& equation : problem.equations) equation = change(equation);
  return settled(std::move(problem));
}

SignProblem with_power_as_variable(SignProblem problem, size_t x, ulong index) {
  require_shape(problem.facts[x] != kReal);
  const Ring& ring = *problem.ring;
  for (ulong prime = 2; index > 1;) {
    spend_steps(1);
    if (index % prime != 0) {
      ++prime;
      continue;
    }
    index /= prime;
    auto changed = remembered([&](const SharedPoly& p) { return in_power(ring, *p, x, prime); });
    problem.claim = with_atoms(
        problem.claim, [&changed](const SignClaim& atom) { return atom_in_power(atom, changed(atom.polynomial)); });
    for (Poly& equation : problem.equations) equation = *in_power(ring, equation, x, prime).norm;
    problem = settled(std::move(problem));
  }
  return problem;
}

}  // namespace reckon
