#include "math/areas/optimisation/faces.h"

#include <algorithm>
#include <cmath>
#include "math/areas/claims/cuts.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kMostMinors = 60;
constexpr size_t kMostFaces = 200;
constexpr long kBitsOfContest = 256;
constexpr std::array kTolerancesOfGuess = {1e-2, 1e-5, 1e-8};  // A flat minimum is found to only a few digits.
constexpr double kOnKink = 1e-5;                               // A descent comes no closer to a corner of the graph.
constexpr int kChoiceOfValley = 2;  // Where no plainer value will do for a free variable, it takes that of the valley.

// Each set of `size` of the items, while there are at most `most`.
std::optional<std::vector<Exprs>> subsets_of(const Exprs& items, size_t size, size_t most) {
  std::vector<Exprs> all;
  std::vector<bool> is_taken(items.size());
  if (size > items.size()) return all;
  std::fill_n(is_taken.begin(), size, true);
  do {
    Exprs& subset = all.emplace_back();
    for (size_t k = 0; k < items.size(); ++k) {
      if (is_taken[k]) subset.push_back(items[k]);
    }
    if (all.size() > most) return std::nullopt;
  } while (std::prev_permutation(is_taken.begin(), is_taken.end()));
  return all;
}

// The gradient, but for a factor. That of the logarithm takes the roots and exponentials out of a product.
Exprs direction_of(const Expr& e, const CostProblem& p) {
  Exprs terms = terms_of(e);
  std::erase_if(terms, [&p](const Expr& term) { return !p.varies(term); });
  const Exprs factors = terms.size() == 1 ? factors_of(terms[0]) : Exprs();
  const bool by_logarithm = std::ranges::any_of(
      factors, [&p](const Expr& u) { return u.is(Kind::pow) && !u[1].is_integer() && p.varies(u); });
  return mapped(p.variables, [&](const Expr& x) {
    return by_logarithm ? add(mapped(factors, [&x](const Expr& u) { return derivative(u, x) / u; })) : derivative(e, x);
  });
}

Exprs dependence_of_gradients(const SmoothFace& face, const CostProblem& p) {
  const Exprs slope = direction_of(face.cost, p);
  if (face.margins.empty()) return slope;
  const Matrix normals(list(mapped(face.margins, [&p](const Expr& margin) { return list(direction_of(margin, p)); })));
  Exprs equations;
  if (!p.varies(normals.to_expr())) {
    for (const Exprs& along : null_space(normals, p.scope))
      equations.push_back((Matrix(list({list(slope)})) * Matrix::column(along))(0, 0));
    return equations;
  }
  const Exprs columns = normals.transposed().beside(Matrix::column(slope)).to_expr().args();
  const auto minors = subsets_of(columns, normals.rows() + 1, kMostMinors);
  if (!minors) fail(Fault::unable, "The face has too many minors.");
  for (const Exprs& minor : *minors) equations.push_back(determinant(Matrix(list(minor))));
  return equations;
}

}  // namespace

SmoothFace::SmoothFace(const Expr& own_cost, Exprs own_tight, const Point& near) : tight(std::move(own_tight)) {
  Exprs kinks;
  const auto smooth = [&](const Expr& e) {
    return near.empty() ? e : rewrite_up(by_absolute_values(e), [&](const Expr& part) {
      if (!part.is_call("abs") || !part.has_symbols()) return part;
      const double inside = enclose(part[0], near).to_double();
      if (std::abs(inside) > kOnKink) return inside > 0 ? part[0] : -part[0];
      if (std::ranges::count(kinks, part[0]) == 0) kinks.push_back(part[0]);
      return Expr(0);
    });
  };
  cost = smooth(own_cost);
  margins = mapped(tight, [&](const Expr& c) { return smooth(margin_of(c)); });
  for (const Expr& kink : kinks) {
    tight.insert(tight.begin(), equation(kink, 0));
    margins.insert(margins.begin(), kink);
  }
}

Expr short_rational_near(double value, double tolerance) {
  const double room = tolerance * std::max(std::abs(value), 1.0);
  if (std::abs(value - std::round(value)) <= room) return Rational(std::round(value));
  return simplest_rational(value - room, value + room);
}

void FaceSolver::admit(const Exprs& place, std::vector<Contestant>& found) const {
  const Precision working(kBitsOfContest);
  Point point = to_point(sample_);
  for (size_t j = 0; j < place.size(); ++j) {
    const Ball value = enclose(place[j], point);
    if (!value.may_be_real() || (p_.variables[j].known(kInteger) && !place[j].is_integer())) return;
    point.emplace_back(p_.variables[j], value.real_part());
  }
  // The boundary of a strict constraint counts, since the cost may approach its infimum there.
  const auto fails = [&point](const Expr& c) {
    return !c.is_call("!=") && holds(c.is_among("< >") ? call(c.name() + "=", c.args()) : c, point) == Truth::no;
  };
  if (std::ranges::any_of(p_.constraints, fails) || std::ranges::count(found, place, &Contestant::place) > 0) return;
  Ball value = enclose(p_.cost, point);
  if (!value.finite())
    value = enclose(
        unless_refused([&] { return std::optional(substitute(p_.cost, p_.at(place))); }).value_or(infinity()), point);
  if (value.may_be_real()) found.push_back({place, value.real_part()});
}

std::vector<Contestant> FaceSolver::guesses(const Valley& valley) const {
  std::vector<Contestant> found;
  for (const double tolerance : kTolerancesOfGuess) {
    Exprs place;
    for (const double x : valley.place) place.push_back(short_rational_near(x, tolerance));
    admit(place, found);
  }
  return found;
}

std::vector<Contestant> FaceSolver::on_face(const Exprs& tight, const Doubles& near) const {
  Point point = near.empty() ? Point() : to_point(sample_);
  for (size_t j = 0; j < near.size(); ++j) point.emplace_back(p_.variables[j], Ball(near[j]));
  const Exprs unknowns = mapped(p_.variables, [](const Expr& x) { return Expr::symbol(x.name()); });
  const std::optional<Expr> rows = attempt(kBrief, [&] {
    const SmoothFace face(p_.cost, tight, point);
    Exprs equations = dependence_of_gradients(face, p_);
    equations.insert(equations.end(), face.margins.begin(), face.margins.end());
    std::erase(equations, Expr(0));
    if (equations.empty()) return list({list(unknowns)});
    Exprs all;
    for (const Substitution& solution :
         solve_system(substitute(list(equations), p_.at(unknowns)).args(), unknowns, p_.scope).solutions)
      all.push_back(substitute(list(unknowns), solution));
    return list(all);
  });
  std::vector<Contestant> found;
  for (const Expr& row : rows ? rows->args() : Exprs()) {
    // What is left free is a variable, or the count of a period.
    Exprs free = symbols_of(row);
    std::erase_if(free, [this](const Expr& s) { return sample_.contains(s); });
    const size_t before = found.size();
    for (const int choice : free.empty() ? std::vector{0} : std::vector{0, 1, -1, kChoiceOfValley}) {
      if (choice == kChoiceOfValley && found.size() > before) break;
      Substitution values;
      for (const Expr& s : free) {
        const auto j = static_cast<size_t>(std::ranges::find(unknowns, s) - unknowns.begin());
        values[s] =
            choice == kChoiceOfValley && j < near.size() ? short_rational_near(near[j], kTolerancesOfGuess[0]) : choice;
      }
      unless_refused([&] {
        admit(substitute(row, values).args(), found);
        return true;
      });
    }
  }
  return found;
}

std::vector<Contestant> FaceSolver::on_each_face() const {
  Exprs equations;
  Exprs walls;
  for (const Expr& c : p_.constraints) {
    if (c.is_among("= <= >=")) (c.is_call("=") ? equations : walls).push_back(c);
  }
  std::vector<Exprs> faces;
  for (size_t size = 0; size == 0 || size + equations.size() <= p_.variables.size(); ++size) {
    const auto own = subsets_of(walls, size, kMostFaces - faces.size());
    if (!own) return {};
    faces.insert(faces.end(), own->begin(), own->end());
  }
  std::vector<Contestant> found;
  within(kThorough, [&] {
    for (Exprs& face : faces) {
      face.insert(face.begin(), equations.begin(), equations.end());
      for (Contestant& each : on_face(face, {})) {
        if (std::ranges::count(found, each.place, &Contestant::place) == 0) found.push_back(std::move(each));
      }
    }
    return true;
  });
  return found;
}

std::vector<Contestant> lowest_of(std::vector<Contestant> all) {
  if (all.empty()) return all;
  const Precision working(kBitsOfContest);
  const Ball least = std::ranges::min(all, [](const Contestant& a, const Contestant& b) {
                       return (a.value - b.value).negative();
                     }).value;
  std::erase_if(all, [&least](const Contestant& each) { return (each.value - least).positive(); });
  std::ranges::stable_sort(all, {}, [](const Contestant& each) {
    size_t bits = 0;
    for (const Expr& number : parts_where(list(each.place), &Expr::is_number)) bits += bits_of(number.value());
    return std::tuple(std::ranges::count_if(each.place, looks_negative), list(each.place).weight(), bits);
  });
  return all;
}

}  // namespace reckon
