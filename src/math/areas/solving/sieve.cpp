// Each constraint becomes a need of each candidate. A constant is kept only if its needs are shown to hold. Needs on a
// count narrow a family. For needs on the parameters, the answer describes one case: that in which as many of the
// candidates as possible are solutions. Its conditions say that those are, and that the others are not.
#include "math/areas/solving/sieve.h"

#include <algorithm>
#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/families.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/zero_set.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/methods/decide.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostExplained = 4;  // Solutions, each in a note of its own.

struct Row {
  Substitution values;
  Expr need;  // On the parameters and the free unknowns.
  Exprs on_counts = {};
};

// The orderings in one parameter as intervals, where those can be found exactly.
Expr as_intervals(const Expr& condition, const Scope& scope) {
  Exprs parts = needs_in(condition);
  for (const Expr& p : symbols_of(condition)) {
    const auto is_own = [&p](const Expr& c) {
      return !c.is_call("!=") && !has_call(c, "floor im") && symbols_of(c) == Exprs{p};
    };
    Exprs own;
    std::ranges::copy_if(parts, std::back_inserter(own), is_own);
    if (!p.known(kReal) || own.empty() || (own.size() == 1 && is_relation(own[0]) && own[0][0] == p)) continue;
    std::ranges::copy_if(scope.assumptions, std::back_inserter(own), is_own);
    if (p.known(kNonnegative) || p.known(kNonpositive))
      own.push_back(relation(p.known(kNonnegative) ? ">=" : "<=", p, 0));
    const Expr t = fresh_symbol();
    const std::optional<Expr> intervals = attempt(kGlance, [&]() -> std::optional<Expr> {
      const Region region = solve_condition(substitute(call("and", own), p, t), t, {});
      return region.complete && !region.condition.has_decimals() ? std::optional(region.condition) : std::nullopt;
    });
    if (!intervals) continue;
    std::erase_if(parts, is_own);
    parts.push_back(substitute(*intervals, t, p));
  }
  return plainer(call("and", parts), scope);
}

// Orderings that are more than a bound on one parameter are put to a decision procedure, each given the lighter ones.
Expr plainest(const Expr& condition, const Scope& scope) {
  Exprs parts = needs_in(as_intervals(condition, scope));
  std::ranges::stable_sort(parts, {}, &Expr::weight);
  Exprs kept;
  for (const Expr& part : parts) {
    const bool is_asked = part.is_among("< <= > >=") && (symbols_of(part).size() > 1 || !part[0].is(Kind::symbol));
    const Truth truth = is_asked ? follows(part, scope.assuming(kept)) : Truth::unknown;
    if (truth == Truth::no) return boolean(false);
    if (truth == Truth::unknown) kept.push_back(part);
  }
  return call("and", kept);
}

class Sieve {
 public:
  Sieve(const Problem& problem, const Exprs& unmet, SystemSolutions& found, Candidate& answer)
      : problem_(problem), scope_(problem.scope), found_(found), answer_(answer), constraints_(problem.conditions) {
    for (const Expr& e : unmet) constraints_.push_back(equation(e, 0));
    const Exprs written = problem.unknowns.size() == 1 ? constraints_ : problem.constraints();
    for (const Expr& c : written) {
      if (!contains(c, imaginary_unit()) && !(problem.algebraic && c.is_among("= !=")))
        std::ranges::copy(domain_conditions(c, problem.unknowns), std::back_inserter(constraints_));
    }
    for (const Expr& below : problem.denominators) constraints_.push_back(relation("!=", below, 0));
  }

  void run() {
    for (const Substitution& candidate : std::exchange(found_.solutions, {})) take(candidate);
    if (has_members_) {
      const auto rest =
          std::ranges::stable_partition(rows_, [](const Row& r) { return !r.values.begin()->second.has_symbols(); });
      std::stable_sort(rows_.begin(), rest.begin(), [this](const Row& a, const Row& b) {
        return order_of(a.values.begin()->second, b.values.begin()->second, scope_) == -1;
      });
    }
    choose_case();
  }

 private:
  Expr need_of(const Substitution& values) const {
    Exprs needs = mapped(constraints_, [&values](const Expr& c) { return condition_at(c, values); });
    const auto own = found_.needs.find(values);
    if (own != found_.needs.end()) needs.push_back(own->second);
    for (const auto& [x, value] : values) {
      if (problem_.real.contains(x) && !found_.are_real) needs.push_back(need_to_be_real(value));
      if (problem_.whole.contains(x) && !value.known(kInteger))
        needs.push_back(has_count(value) ? equation(sin(pi() * value), 0) : equation(call("floor", {value}), value));
      if (values.size() > 1) std::ranges::copy(hidden_poles_of(value), std::back_inserter(needs));
    }
    return plainer(call("and", needs), scope_);
  }

  // One unknown's formula may divide by 0 at another's value, without that being plain.
  static Exprs hidden_poles_of(const Expr& value) {
    const auto divides = [](const Expr& e) { return e.is(Kind::pow) && !e.has_symbols() && e[1].known(kNegative); };
    return mapped(parts_where(value, divides), [](const Expr& e) { return relation("!=", e[0], 0); });
  }

  void take(const Substitution& values) {
    const Expr need = need_of(values);
    if (need == boolean(false)) return;
    Exprs needs = needs_in(need);
    if (!std::ranges::all_of(needs, &Expr::has_symbols))
      return leave_out(values, "could be neither confirmed nor ruled out");
    const Expr& first = values.empty() ? need : values.begin()->second;
    if (problem_.unknowns.size() == 1 && !values.empty() && symbols_of(list({first, need})) == Exprs{period_count()}) {
      has_members_ = true;
      for (const Family& family : members_that_meet(first, needs, scope_))
        rows_.push_back({{{problem_.unknowns[0], family.value}}, boolean(true), family.conditions});
      return;
    }
    Exprs on_counts;
    std::ranges::copy_if(needs, std::back_inserter(on_counts), has_count);
    std::erase_if(needs, has_count);
    rows_.push_back({values, plainest(call("and", needs), scope_), on_counts});
  }

  void leave_out(const Substitution& values, std::string_view why) {
    found_.complete = false;
    answer_.remarks.note(fmt::format("{} {}.", shown(values), why));
  }

  static std::string shown(const Substitution& values) {
    Exprs items;
    for (const auto& [x, value] : values) items.push_back(equation(x, value));
    return quote(rewrite_down(items.size() == 1 ? items[0] : list(items), [](const Expr& e) {
      return e.is(Kind::symbol) && has_count(e) ? std::optional(Expr::symbol("n1", kInteger)) : std::nullopt;
    }));
  }

  bool has_witness(const Expr& condition) const {
    return !sample_values(symbols_of(condition), 1, scope_.assuming(needs_in(condition))).empty();
  }

  // Either answer is right. A case is avoided if it is thin, or may be empty while its opposite is not.
  bool is_worth_taking(const Expr& narrower, const Expr& opposite) const {
    if (narrower == boolean(false) || seldom_holds(narrower, scope_)) return false;
    return case_ == boolean(true) || narrower == case_ || has_witness(narrower) || !has_witness(opposite);
  }

  // A sufficient condition reads better without its thin alternatives.
  Expr without_thin_cases(const Expr& condition) const {
    return call("and", mapped(needs_in(condition), [this](const Expr& c) {
                  Exprs wide = c.is_call("or") ? c.args() : Exprs();
                  std::erase_if(wide, [this](const Expr& part) { return seldom_holds(part, scope_); });
                  return wide.empty() ? c : call("or", wide);
                }));
  }

  Expr both(const Expr& a, const Expr& b) const { return plainest(plainer(call("and", {a, b}), scope_), scope_); }

  bool joins_case(const Row& row) {
    if (row.need == boolean(true) || row.need == boolean(false)) return row.need == boolean(true);
    const Expr narrower = both(case_, row.need);
    const Exprs needs = needs_in(row.need);
    const auto thin = std::ranges::find_if(needs, [this](const Expr& c) { return seldom_holds(c, scope_); });
    const Expr opposite = call("and", {case_, call("not", {thin == needs.end() ? row.need : *thin})});
    if (thin == needs.end() && is_worth_taking(narrower, opposite)) {
      case_ = narrower;
      return true;
    }
    // A condition on a free unknown would cut the other solutions too.
    if (narrower != boolean(false) && !problem_.depends(row.need)) case_ = both(opposite, boolean(true));
    return false;
  }

  void choose_case() {
    case_ = both(call("and", found_.conditions), boolean(true));
    if (case_ == boolean(false))
      fail(Fault::unable, "The steps need conditions that exclude each other. Say more with 'assume'.");
    std::vector<const Row*> conditional;
    for (const Row& row : rows_) {
      if (!row.need.is(Kind::constant)) conditional.push_back(&row);
      if (joins_case(row)) keep(row);
    }
    const bool has_plain_row = std::ranges::count(rows_, boolean(true), &Row::need) > 0;
    std::ranges::stable_partition(conditional, [this](const Row* r) { return !seldom_holds(r->need, scope_); });
    const bool is_uniform =
        conditional.size() == found_.solutions.size() && !has_plain_row &&
        std::ranges::all_of(conditional, [&](const Row* r) { return r->need == conditional[0]->need; });
    for (size_t i = 0; i < conditional.size() && !is_uniform; ++i) {
      found_.complete = found_.complete && !problem_.depends(conditional[i]->need);
      const Expr where = both(call("and", found_.conditions), conditional[i]->need);
      if (i < kMostExplained && where != boolean(false))
        answer_.remarks.note(fmt::format("{} is a solution where {}.", shown(conditional[i]->values), quote(where)));
    }
    const Expr stated = problem_.depends(case_) ? case_ : without_thin_cases(case_);
    const Exprs conditions = needs_in(stated);
    answer_.conditions.insert(answer_.conditions.begin(), conditions.begin(), conditions.end());
  }

  // A family with conditions gets counts of its own.
  void keep(const Row& row) {
    Substitution own;
    for (const Expr& n : rows_.size() > 1 ? symbols_of(list(row.on_counts)) : Exprs()) {
      if (has_count(n)) own[n] = Expr::symbol(fmt::format("{}_{:06}", n.name(), found_.solutions.size()), kInteger);
    }
    Substitution& values = found_.solutions.emplace_back(row.values);
    for (auto& entry : values) entry.second = own.empty() ? entry.second : substitute(entry.second, own);
    for (const Expr& condition : row.on_counts) answer_.conditions.push_back(substitute(condition, own));
  }

  const Problem& problem_;
  const Scope& scope_;
  SystemSolutions& found_;
  Candidate& answer_;
  Exprs constraints_;
  std::vector<Row> rows_;
  bool has_members_ = false;
  Expr case_;
};

}  // namespace

void sift(const Problem& problem, const Exprs& unmet, SystemSolutions& found, Candidate& answer) {
  Sieve(problem, unmet, found, answer).run();
}

}  // namespace reckon
