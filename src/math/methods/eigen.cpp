#include "math/methods/eigen.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

size_t rank_of(const std::vector<Exprs>& vectors, const Scope& scope) {
  Exprs rows;
  for (const Exprs& vector : vectors) rows.push_back(list(vector));
  return rows.empty() ? 0 : row_reduce(Matrix(list(rows)), scope).pivots.size();
}

// Each column of the adjugate of x*I - m is an eigenvector wherever x is an eigenvalue. It needs no division by
// algebraic numbers, and can be reduced by their polynomial.
std::optional<Exprs> from_adjugate(const Matrix& m, const Expr& root_of) {
  const Expr x = symbols_of(root_of[0]).at(0);
  const Exprs c = characteristic_coefficients(m);
  for (size_t column = 0; column < m.rows(); ++column) {
    Matrix vector(m.rows(), 1);
    Exprs entries(m.rows());
    for (size_t k = m.rows(); k > 0; --k) {
      vector = m * vector;
      vector(column, 0) = vector(column, 0) + c[k];
      for (size_t i = 0; i < m.rows(); ++i) entries[i] = entries[i] + vector(i, 0) * pow(x, static_cast<long>(k) - 1);
    }
    entries = mapped(entries, [&](const Expr& e) { return substitute(divide(e, root_of[0], x).second, x, root_of); });
    if (std::ranges::any_of(entries, [](const Expr& e) { return e != 0; })) return entries;
  }
  return std::nullopt;
}

// Chains from the longest down: each starts at a vector that the shorter kernels and earlier chains do not span.
std::vector<std::vector<Exprs>> jordan_chains(const Matrix& m, const Root& root, const Scope& scope) {
  if (root.multiplicity == 1) return {eigenspace(m, root.value, scope)};
  const Matrix nilpotent = shifted(m, root.value);
  std::vector<std::vector<Exprs>> kernels = {{}};
  for (Matrix power = nilpotent; static_cast<long>(kernels.back().size()) < root.multiplicity;
       power = power * nilpotent) {
    if (kernels.size() > m.rows())
      fail(Fault::unable, "The eigenvalues could not be told apart. Simplify the entries.");
    kernels.push_back(null_space(power, scope));
  }
  std::vector<std::vector<Exprs>> chains;
  for (size_t level = kernels.size() - 1; level > 0; --level) {
    std::vector<Exprs> spanned = kernels[level - 1];
    for (const auto& chain : chains) spanned.push_back(chain[level - 1]);
    for (const Exprs& candidate : kernels[level]) {
      spanned.push_back(candidate);
      if (rank_of(spanned, scope) < spanned.size()) {
        spanned.pop_back();
        continue;
      }
      std::vector<Exprs>& chain = chains.emplace_back(1, candidate);
      while (chain.size() < level) chain.insert(chain.begin(), (nilpotent * Matrix::column(chain[0])).entries());
    }
  }
  return chains;
}

// f(m) is the sum of the residues of f(x)*adjugate(x*I - m)/charpoly(x).
struct Resolvent {
  Expr x = fresh_symbol(0);
  Matrix adjugate;
  std::vector<Root> roots;

  Resolvent(const Matrix& m, const Scope& scope) : adjugate(m.square().rows(), m.rows()) {
    const size_t n = m.rows();
    const Exprs c = characteristic_coefficients(m);
    Matrix horner(n, n);
    for (size_t k = n; k > 0; --k) {
      horner = shifted(m * horner, -c[k]);
      for (size_t i = 0; i < n * n; ++i)
        adjugate(i / n, i % n) = adjugate(i / n, i % n) + horner(i / n, i % n) * pow(x, static_cast<long>(k) - 1);
    }
    roots = roots_showing_i(from_coefficients(c, x), x, scope);
  }

  // The residue for an entry of the adjugate, over the value of f.
  Expr weight(const Expr& entry, const Expr& f, const Root& root) const {
    Expr regular = entry * f / call("factorial", {root.multiplicity - 1});
    for (const Root& other : roots)
      regular = &other == &root ? regular : regular / pow(x - other.value, other.multiplicity);
    const Expr value = substitute(expand(derivative(regular, x, root.multiplicity - 1) / f), x, root.value);
    return root.value.is_call("root_of") ? value : rationalize(value);
  }
};

}  // namespace

std::vector<Root> eigenvalues(const Matrix& m, const Scope& scope) {
  const Expr x = fresh_symbol(0);
  return polynomial_roots(from_coefficients(characteristic_coefficients(m), x), x, scope);
}

std::vector<Exprs> eigenspace(const Matrix& m, const Expr& value, const Scope& scope) {
  if (const auto vector = value.is_call("root_of") && m.is_rational() ? from_adjugate(m, value) : std::nullopt)
    return {*vector};
  return null_space(shifted(m, value), scope);
}

std::pair<Matrix, Matrix> jordan_form(const Matrix& m, const Scope& scope) {
  Matrix form(m.rows(), m.rows());
  Exprs columns;
  for (const Root& root : eigenvalues(m, scope)) {
    for (const std::vector<Exprs>& chain : jordan_chains(m, root, scope)) {
      for (size_t i = 0; i < chain.size() && columns.size() < m.rows(); ++i) {
        form(columns.size(), columns.size()) = root.value;
        if (i > 0) form(columns.size() - 1, columns.size()) = 1;
        columns.push_back(list(chain[i]));
      }
    }
  }
  if (columns.size() != m.rows()) fail(Fault::unable, "Too few eigenvectors were found. Simplify the entries.");
  return {Matrix(list(columns)).transposed(), form};
}

Matrix matrix_exponential(const Matrix& m, const Expr& t, const Scope& scope) {
  const Resolvent resolvent(m, scope);
  const Expr f = exp(resolvent.x * t);
  const bool real = !contains(m.to_expr(), imaginary_unit());
  return resolvent.adjugate.map([&](const Expr& entry) {
    Exprs terms;
    for (const Root& root : resolvent.roots)
      terms.push_back(resolvent.weight(entry, f, root) * expand_deep(substitute(f, resolvent.x, root.value)));
    return by_waves(tidy(real ? real_form(add(terms)) : add(terms)));
  });
}

std::vector<PowerPart> parts_of_matrix_power(const Matrix& m, const Expr& n, const Scope& scope) {
  const Resolvent resolvent(m, scope);
  const Expr f = pow(resolvent.x, n);
  std::vector<PowerPart> parts;
  for (const Root& root : resolvent.roots) {
    if (is_zero(root.value, scope) == Truth::yes) continue;
    parts.push_back(
        {root.value, resolvent.adjugate.map([&](const Expr& entry) { return resolvent.weight(entry, f, root); })});
  }
  return parts;
}

}  // namespace reckon
