#include "math/areas/optimisation/question.h"

#include <algorithm>
#include <unordered_set>
#include "math/kernel/optima.h"
#include "math/language/evaluator.h"
#include "math/language/solutions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// x, y, z >= 0 is said of each. After 0 <= w, which may be the start of 0 <= w, x, y <= 1, that is unclear.
Exprs with_shared_bounds(Exprs items) {
  const auto is_name = [](const Expr& e) { return e.is(Kind::symbol); };
  for (size_t last = 1; last < items.size(); ++last) {
    const Expr bound = items[last];
    if (!bound.is_among("< <= > >=") || !is_name(bound[0])) continue;
    size_t first = last;
    while (first > 0 && is_name(items[first - 1])) --first;
    if (first > 0 && is_relation(items[first - 1]) && is_name(items[first - 1][1])) continue;
    for (size_t k = first; k < last; ++k) items[k] = call(bound.name(), {items[k], bound[1]});
  }
  return items;
}

// A comparison with a list, as in A*x <= b or x >= 0, is one for each entry.
void gather_constraints(const Expr& e, Exprs& all) {
  if (e.is_among("list and")) {
    for (const Expr& part : with_shared_bounds(e.args())) gather_constraints(part, all);
    return;
  }
  if (!is_condition(e)) {
    fail(Fault::bad_input,
         "{} is not a constraint. Write conditions, as in [x + y <= 4, 0 <= x <= 1], or two bounds with no brackets.",
         quote(e));
  }
  if (is_relation(e) && (e[0].is_list() || e[1].is_list())) {
    const size_t size = (e[0].is_list() ? e[0] : e[1]).size();
    if (e.is_call("!=")) fail(Fault::bad_input, "!= between lists is unclear. Write it for each entry.");
    if (e[0].is_list() && e[1].is_list() && e[1].size() != size)
      fail(Fault::bad_input, "The sides of a constraint have {} and {} entries.", size, e[1].size());
    for (size_t i = 0; i < size; ++i)
      gather_constraints(map_args(e, [i](const Expr& side) { return side.is_list() ? side[i] : side; }), all);
    return;
  }
  if (is_relation(e) && !(is_scalar(e[0]) && is_scalar(e[1])))
    fail(Fault::bad_input, "The constraint {} must compare numbers or formulas.", quote(e));
  if (is_relation(e) && (is_infinite(e[0]) || is_infinite(e[1])))
    return gather_constraints(
        boolean(decide(map_args(e, [](const Expr& u) { return is_infinite(u) ? u : 0; })) == true), all);
  const std::optional<bool> known = e.has_symbols() ? std::nullopt : decide(e);
  if (known != true) all.push_back(known ? boolean(false) : e);
}

std::pair<std::string, std::string> stem_and_subscript(const Expr& symbol) {
  const size_t mark = symbol.name().find('_');
  return {symbol.name().substr(0, mark), mark == std::string::npos ? "" : symbol.name().substr(mark + 1)};
}

// x_i <= i*y_i, for one value of i.
Expr for_member(const Expr& condition, std::string_view letters, const std::string& subscript,
                const std::string& stem) {
  return rewrite_up(condition, [&](const Expr& e) {
    if (!e.is(Kind::symbol)) return e;
    if (Integer index; e.name() == letters && index.set_str(subscript, 10) == 0) return Expr(index);
    const auto [own_stem, own_letters] = stem_and_subscript(e);
    const bool is_member = own_letters == letters && (!letters.empty() || own_stem == stem);
    return is_member ? Expr::symbol(fmt::format("{}_{}", own_stem, subscript)) : e;
  });
}

}  // namespace

Optimum::Optimum(Call& call, int sign) : Question(call), problem_{sign} {
  if (call.evaluator == nullptr) return;
  read_again_if_hiding_constants(call);
  sort_arguments();
  if (!argument("var").written) {
    for (const Expr& x : symbols_of(list(stated_))) {
      if (!is_declared(x) && std::ranges::count(var, x) == 0) var.push_back(x);
    }
    std::sort(var.begin(), var.end());
  }
  for (const Expr& x : var) {
    if (!x.known(kReal)) fail(Fault::unable, "Extremes are found over the real numbers, and {} is complex.", x.name());
  }
  take_assumptions_of_families(call);
  take_definitions(call);
  pose();
}

// The constraints were evaluated before the variables were bound, and so took one named e or i for the constant.
void Optimum::read_again_if_hiding_constants(Call& call) {
  const auto hides = [](const Expr& x) { return is_constant_name(x.name()) || x.name() == "E" || x.name() == "I"; };
  if (std::ranges::none_of(var, hides)) return;
  call.given = call.evaluator->of_inputs;
  const std::map<std::string_view, std::optional<Expr>*> members = {
      {"lower", &lower}, {"upper", &upper}, {"constraints", &constraints}};
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    Argument& own = call.arguments[i];
    const auto member = members.find(call.parameters[i].name);
    if (member != members.end() && own.written && !is_scalar(own.value.value_or(0))) {
      Judgement again = judge(*own.written);
      *member->second = own.value = again.value;
      own.grounds = std::move(again.grounds);
    }
    call.given.add(own.grounds);
  }
}

void Optimum::sort_arguments() {
  // Two solutions, such as x = -1 and x = 1, serve as the ends of a range.
  const auto is_end = [](const std::optional<Expr>& e) { return e && (is_scalar(*e) || is_solution(*e)); };
  const bool is_range = var.size() == 1 && is_end(lower) && is_end(upper);
  for (std::optional<Expr>* end : {&lower, &upper}) {
    if (is_range) *end = as_numbers(**end);
    if (*end && !is_scalar(**end)) gather_constraints(*std::exchange(*end, std::nullopt), stated_);
  }
  if (constraints) gather_constraints(*constraints, stated_);
}

// What `assume` says of x_i, of x_ij or of x holds for each of x_1 and x_2_3, unless the problem has that name too.
void Optimum::take_assumptions_of_families(Call& call) {
  for (Expr& x : var) {
    const auto [stem, subscript] = stem_and_subscript(x);
    if (subscript.empty() || subscript.find_first_not_of("0123456789_") != std::string::npos) continue;
    for (const std::string_view letters : {"i", "j", "k", "n", "ij", "ik", "jk", ""}) {
      const Expr name = Expr::symbol(letters.empty() ? stem : fmt::format("{}_{}", stem, letters));
      if (!is_declared(name) || contains(list({expr, list(var), list(stated_)}), name)) continue;
      if (call.evaluator->is_defined(name.name())) {
        fail(Fault::bad_input, "{0} has a value, so what 'assume' says of it misses {1}. Write {2}_i, or a constraint.",
             name.name(), x.name(), stem);
      }
      x = with_facts_[x] = Expr::symbol(x.name(), x.facts() | judge(name).value.facts());
      for (const Expr& condition : scope.assumptions) {
        if (contains(condition, name)) gather_constraints(for_member(condition, letters, subscript, stem), stated_);
      }
      call.given.remarks.note(fmt::format("What 'assume' says of {} was taken for each index.", name.name()));
    }
  }
  expr = substitute(expr, with_facts_);
  stated_ = substitute(list(stated_), with_facts_).args();
}

// "y = 1 - x" in `assume` has defined y. Among several variables, it constrains them.
void Optimum::take_definitions(const Call& call) {
  for (const Expr& x : var) {
    if (!call.evaluator->is_defined(x.name())) continue;
    if (var.size() == 1 || !is_declared(x)) {
      fail(Fault::bad_input, "{} has a value from a definition, 'vars' or 'assume', so it cannot vary. Remove that.{}",
           x.name(), var.size() == 3 ? " For a range, write the bounds with no brackets." : "");
    }
    gather_constraints(equation(x, judge(call.evaluator->definitions().at(x.name())).value), stated_);
  }
}

void Optimum::pose() {
  CostProblem& p = problem_;
  p.cost = p.sign > 0 ? -expr : expr;
  p.variables = var;
  p.scope = scope.with_assumptions({});
  std::unordered_set<std::string_view> names;
  for (const Expr& x : var) names.insert(x.name());
  const auto varies = [&names](const Expr& e) {
    return any_part(e, [&names](const Expr& part) { return part.is(Kind::symbol) && names.contains(part.name()); });
  };
  Exprs all;
  for (const Expr& c : stated_) (c.has_symbols() && !varies(c) ? p.conditions : all).push_back(c);
  for (const Expr& c : scope.assumptions) varies(c) ? gather_constraints(c, all) : p.scope.assumptions.push_back(c);
  std::ranges::copy_if(given.hypotheses.with({Role::stated, Role::tacit, Role::defined}),
                       std::back_inserter(p.scope.assumptions), std::not_fn(varies));
  p.scope = p.scope.assuming(p.conditions);
  for (const Expr& x : var) {
    for (const Expr& c : sign_conditions(x)) all.push_back(substitute(c, x, x));
    if (lower) gather_constraints(relation(">=", x, *lower), all);
    if (upper) gather_constraints(relation("<=", x, *upper), all);
  }
  std::set<Expr> seen;
  const auto is_news = [&seen](const Expr& c) { return seen.insert(c).second; };
  std::ranges::copy_if(all, std::back_inserter(p.constraints), is_news);
  p.asked = p.constraints.size();
  for (const Expr& c : given.hypotheses.with({Role::defined, Role::real})) {
    if (varies(c) && decide(c) != true && is_news(c)) p.constraints.push_back(c);
  }
  p.constraints = substitute(list(p.constraints), with_facts_).args();
  p.parameters = parts_where(list({expr, list(p.constraints)}),
                             [&names](const Expr& e) { return e.is(Kind::symbol) && !names.contains(e.name()); });
  std::sort(p.parameters.begin(), p.parameters.end());
}

std::optional<Extremum> Optimum::in_one_variable() const {
  if (var.size() > 1 || !problem_.parameters.empty() || !problem_.conditions.empty()) return std::nullopt;
  return Extremum{expr, var[0], lower, upper, stated_, scope.assuming(stated_), given};
}

}  // namespace reckon
