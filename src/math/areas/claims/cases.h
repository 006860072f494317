// Decides a proposition by the sequent calculus: it holds if and only if each of its cases does, and a case says that
// under some premises one of some conclusions holds. So a counterexample to a case is one to the whole.
//
// The cases are a part of verify's statement, and are trusted as such. The kernel rules on each.
#pragma once

#include "math/areas/claims/proposition.h"

namespace reckon {

struct Sequent {
  Propositions premises;              // Conditions, with their guards before them.
  Propositions conclusions;           // Conditions whose guards are premises.
  Propositions universals;            // Premises that are quantified, and have free symbols or were not decided.
  Ruling basis;                       // Of its conditions, and of the parts that were decided on the way to it.
  std::vector<std::string> findings;  // What a counterexample should add.
};

// For all values of its free symbols that the scope allows.
Ruling rule_on_proposition(const ClaimSite& site, const Proposition& p);

// The same, but `true` also where nothing meets the scope, and whatever the status of the results that it uses. `rest`
// is a case to which the proposition is one more conclusion.
Ruling rule_on_cases(const ClaimSite& site, const Proposition& p, const Sequent& rest = {});

Ruling rule_on_plain_case(const ClaimSite& site, const Sequent& own);       // It has no universals.
Ruling rule_on_quantified_case(const ClaimSite& site, const Sequent& own);  // It has some.

Proposition as_proposition(const ClaimSite& site, const Sequent& own);  // With the scope among its premises.
std::string values_in_words(const Substitution& values, const Exprs& truth_values);

}  // namespace reckon
