// Sums and products that stay in a term, as sum(x_i, i, 1, n) does.
//
// Such a fold is a call whose first argument is a sealed template, and whose others are the values of its free
// symbols. No walk enters a template. So to all other code a fold is some function of its free symbols: its index is
// never captured or taken for free, and folds that differ only in the name of the index are equal.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr long kMostTermsWrittenOut = 3000;  // A longer sum of unknown terms says more as a sum.

constexpr char kTemplateMark = '\\';  // It starts a template's name. The rest is how its index is shown.
inline bool is_template_name(const std::string& name) { return !name.empty() && name[0] == kTemplateMark; }
inline bool is_template(const Expr& e) { return e.is(Kind::call) && is_template_name(e.name()); }
inline bool is_fold(const Expr& e) { return e.is(Kind::call) && e.size() > 0 && is_template(e[0]); }

// A range whose upper bound is below its lower one is empty.
struct OpenFold {
  Kind kind;  // Kind::add or Kind::mul.
  Expr term;
  Expr k;
  Expr low;
  Expr high;
  std::string shown;  // The name that is preferred for the index.

  bool is_sum() const { return kind == Kind::add; }
  bool is_endless() const { return low.has_infinity() || high.has_infinity(); }
  Expr joined(const Exprs& parts) const { return is_sum() ? add(parts) : mul(parts); }
  Expr at(const Expr& index) const { return substitute(term, k, index); }
  OpenFold of(Expr other) const { return {kind, std::move(other), k, low, high, shown}; }
  OpenFold between(Expr first, Expr last) const { return {kind, term, k, std::move(first), std::move(last), shown}; }
  std::optional<Exprs> indices() const;  // If they are few enough to be written out.
};

Expr sealed(const OpenFold& fold);                        // A short range is written out.
OpenFold opened(const Expr& fold);                        // With a fresh index.
Expr resealed(std::string_view name, const Exprs& args);  // For call(), once the free symbols have other values.
Facts facts_of_fold(const Expr& fold);

// Like rewrite_up and parts_where, but through folds, whose indices are then fresh symbols.
Expr rewrite_within(const Expr& e, const std::function<Expr(const Expr&)>& change);
Exprs parts_within(const Expr& e, const Predicate& wanted);

// The raw call that a fold or a partial derivative is written as. Nothing for any other term.
std::optional<Expr> in_written_form(const Expr& e);

}  // namespace reckon
