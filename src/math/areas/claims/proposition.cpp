#include "math/areas/claims/proposition.h"

#include <algorithm>
#include "base/text.h"
#include "math/areas/claims/claim.h"
#include "math/areas/claims/complex_symbols.h"
#include "math/areas/claims/slopes.h"
#include "math/kernel/formulas.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

using Form = Proposition::Form;

bool is_connective(const Expr& raw) {
  return raw.is(Kind::call) && is_word_of(raw.name(), "and or not implies iff xor");
}

// As in (p and q) = (q and p), or p = true.
bool compares_truths(const Expr& raw) {
  if (!raw.is_among("= !=")) return false;
  const auto is_truth = [](const Expr& side) { return !side.is(Kind::text) && is_word_of(side.name(), "true false"); };
  return std::ranges::any_of(raw.args(), is_connective) || (raw[0].is(Kind::symbol) && is_truth(raw[1]));
}

bool binds_name(const Expr& raw, const Expr& name) {
  return any_part(raw, [&name](const Expr& e) { return is_quantified(e) && e.size() == 2 && contains(e[0], name); });
}

// That a power or a call is off its poles, for those that the evaluator does not note.
Expr is_off_own_poles(const Expr& e) {
  if (e.is(Kind::pow) && e[1].known(kReal))
    return call("or", {relation("!=", e[0], 0), e[1].known(kNegative) ? boolean(false) : relation(">=", e[1], 0)});
  if (e.is_call("mod") && e.size() == 2) return relation("!=", e[1], 0);
  if (!e.is_among("gamma factorial") || !e[0].known(kReal)) return boolean(true);
  const Expr u = e.is_call("gamma") ? e[0] : e[0] + 1;
  return call("or", {relation(">", u, 0), u.known(kInteger) ? boolean(false) : relation("!=", call("floor", {u}), u)});
}

Exprs guards_of(const Expr& condition, const Hypotheses& hypotheses) {
  Exprs all = off_poles(hypotheses);
  // A branch that is not taken need have no value.
  const auto has_parts = [](const Expr& e) { return e.size() > 0 && e.has_symbols(); };
  for (const Expr& part : has_call(condition, "piecewise") ? Exprs() : parts_where(condition, has_parts))
    all.push_back(is_off_own_poles(part));
  Exprs guards;
  for (const Expr& guard : all) {
    if (decide(guard) != true && std::ranges::count(guards, guard) == 0) guards.push_back(guard);
  }
  return guards;
}

Proposition of_value(const Expr& value, const Grounds& grounds, const Expr& written) {
  if (value.is_among("and or")) {
    Propositions parts;
    for (const Expr& part : value.args()) parts.push_back(of_value(part, grounds, written));
    return {value.is_call("and") ? Form::all : Form::any, std::move(parts)};
  }
  Proposition p{
      .written = written, .condition = value, .guards = guards_of(value, grounds.hypotheses), .grounds = grounds};
  p.grounds.hypotheses.erase_if([](const Hypothesis& h) { return h.role > Role::tacit; });
  return p;
}

Proposition read_condition(const ClaimSite& site, const Expr& raw) {
  const std::optional<Slopes> slopes = slopes_of(site, raw);
  if (!slopes && hangs_on_constant(raw))
    fail(Fault::unable, "{} hangs on a constant of integration. Give the integral limits.", as_written(raw));
  const Judgement own = slopes ? slopes->claim : site.judge(raw);
  if (is_condition(own.value)) return of_value(by_scalars(own.value), own.grounds, raw);
  const bool is_member = site.unfolds && (construct::is_indexed(raw) || raw.is_named(construct::kIndex));
  const bool is_name = own.value.is(Kind::symbol) ? raw.is(Kind::symbol) || is_member
                                                  : raw.is(Kind::symbol) && is_word_of(raw.name(), "e i E I") &&
                                                        !site.frame.bound.contains(raw.name());
  if (!is_name)
    fail(Fault::bad_input, "{} stands where a claim belongs. Write a relation, or a name for a truth value.",
         as_written(raw));
  const Expr name = Expr::symbol((own.value.is(Kind::symbol) ? own.value : raw).name());
  return {.written = raw, .condition = relation(">", name, 0), .is_truth_value = true};
}

Proposition read_any(const ClaimSite& site, const Expr& raw);

void note_in_conditions(const Exprs& complex, Proposition& p) {
  note_complex_symbols(complex, p.grounds.remarks);
  for (Proposition& part : p.parts) note_in_conditions(complex, part);
}

Proposition read_quantified(const ClaimSite& site, const Expr& raw) {
  const Call call = site.evaluator->prepare(*site.evaluator->catalog().find(raw.name()), raw, site.frame);
  Exprs variables = call.arguments[0].value.value().args();
  const Expr body = call.arguments[1].value.value();
  const auto is_bound_here = [&variables](const Expr& x) { return std::ranges::count(variables, x) > 0; };
  const auto is_bound_inside = [&body](const Expr& x) { return binds_name(body, x); };
  Propositions cases;
  for (const Expr& assumed : site.frame.scope.assumptions) {
    const Exprs own = symbols_of(assumed);
    const auto waits = [&](const Expr& x) { return !is_bound_here(x) && is_bound_inside(x); };
    if (std::ranges::any_of(own, is_bound_here) && std::ranges::none_of(own, waits))
      cases.push_back(denial(of_value(assumed, {}, assumed)));
  }
  const bool exists = raw.is_named("exists");
  Exprs complex = symbols_meant_complex({site.evaluator, call.frame}, body);
  std::erase_if(complex, std::not_fn(is_bound_here));
  for (const Expr& z : complex) *std::ranges::find(variables, z) = z;
  Proposition inner = read_any(with_symbols({site.evaluator, call.frame}, complex), body);
  note_in_conditions(complex, inner);
  cases.push_back(exists ? denial(inner) : inner);
  const Proposition p{Form::for_all, {one_of(cases)}, raw, variables};
  return exists ? denial(p) : p;
}

// What a defined name stands for, and where that is read.
std::optional<std::pair<ClaimSite, Expr>> definition_behind(const ClaimSite& site, const Expr& raw) {
  if (!raw.is(Kind::symbol) || !site.evaluator->is_defined(raw.name()) || site.frame.bound.contains(raw.name()))
    return std::nullopt;
  ClaimSite inner = site;
  if (!inner.frame.expanding.insert(raw.name()).second) return std::nullopt;  // The evaluator reports the circle.
  return std::pair(inner, site.evaluator->definitions().at(raw.name()));
}

// The loops are run for the values of their names alone, and the element is read once for each row of those.
Proposition read_generated(const ClaimSite& site, const Expr& generator, Form form) {
  Exprs names;
  for (const Expr& clause : generator.args()) {
    if (!clause.is_named(construct::kLoop)) continue;
    std::ranges::copy(parts_where(clause[0], [](const Expr& e) { return e.is(Kind::symbol); }),
                      std::back_inserter(names));
  }
  Exprs loops = generator.args();
  loops[0] = Expr::raw(Kind::call, names, "list");
  const Judgement rows = site.judge(construct::make(construct::kComprehension, loops));
  ClaimSite inner = site;
  Propositions parts;
  for (const Expr& row : rows.value.args()) {
    for (size_t k = 0; k < names.size(); ++k) inner.frame.bound[names[k].name()] = row[k];
    parts.push_back(read_any(inner, generator[0]));
  }
  return all_of({{.written = generator, .grounds = rows.grounds}, {form, std::move(parts)}});
}

std::optional<Proposition> read_joined(const ClaimSite& site, const Expr& items, Form form) {
  if (const auto named = definition_behind(site, items)) return read_joined(named->first, named->second, form);
  if (construct::is_generator(items)) return read_generated(site, items, form);
  if (!items.is_list()) return std::nullopt;
  Propositions parts;
  for (const Expr& item : items.args()) parts.push_back(read_any(site, item));
  return Proposition{form, std::move(parts)};
}

// The claims of a list must all hold.
std::optional<Proposition> read_unfolded(const ClaimSite& site, const Expr& raw) {
  check_effort();
  if (const auto named = definition_behind(site, raw)) return read_any(named->first, named->second);
  const bool joins = (raw.is_named("all") || raw.is_named("any")) && raw.size() == 1;
  return read_joined(site, joins ? raw[0] : raw, joins && raw.is_named("any") ? Form::any : Form::all);
}

Proposition read_any(const ClaimSite& site, const Expr& raw) {
  if (auto unfolded = site.unfolds ? read_unfolded(site, raw) : std::nullopt) return *std::move(unfolded);
  if (is_quantified(raw)) return read_quantified(site, raw);
  if (!is_connective(raw) && !compares_truths(raw)) return read_condition(site, raw);
  if (!raw.is_among("and or not") && raw.size() != 2 && !(raw.is_named("xor") && raw.size() > 2))
    fail(Fault::bad_input, "{} joins two claims.", raw.name());
  Propositions parts;
  for (const Expr& part : raw.args()) parts.push_back(read_any(site, part));
  if (raw.is_among("and or")) return {raw.is_call("and") ? Form::all : Form::any, std::move(parts)};
  if (raw.is_call("not")) return denial(parts.at(0));
  if (raw.is_named("implies")) return one_of({denial(parts[0]), parts[1]});
  if (raw.is_named("iff") || raw.is_call("=")) return {Form::same, std::move(parts)};
  Proposition odd = parts[0];
  for (size_t i = 1; i < parts.size(); ++i) odd = denial({Form::same, {odd, parts[i]}});
  return odd;
}

Expr terms_in(const Proposition& condition) {
  return list({condition.condition, list(condition.guards),
               list(condition.grounds.hypotheses.with({Role::stated, Role::tacit}))});
}

Proposition condition_at(const ClaimSite& site, Proposition p, const Substitution& values) {
  p.grounds.hypotheses = p.grounds.hypotheses.at(values);
  try {
    const Judgement own = site.evaluator->resolve(substitute(list({p.condition, list(p.guards)}), values), site.frame);
    p.condition = own.value[0];
    p.guards = own.value[1].args();
    p.grounds.add(own.grounds);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    p.condition = boolean(false);
    p.guards.clear();
  }
  std::erase_if(p.guards, [](const Expr& guard) { return decide(guard) == true; });
  p.is_truth_value = p.is_truth_value && p.condition[0].is(Kind::symbol);
  return p;
}

Expr exact_condition(const Expr& e) {
  if (e.is_among("and or")) return call(e.name(), mapped(e.args(), exact_condition));
  return e.is(Kind::constant) ? e : is_so(e);
}

}  // namespace

bool is_quantified(const Expr& raw) { return raw.is_named("forall") || raw.is_named("exists"); }

bool is_logical(const Expr& raw) { return is_connective(raw) || is_quantified(raw) || compares_truths(raw); }

bool has_logic(const Expr& raw) {
  if (!raw.is_among("and or")) return is_logical(raw);
  return std::ranges::any_of(raw.args(), [](const Expr& part) { return part.is(Kind::symbol) || has_logic(part); });
}

Proposition read_proposition(ClaimSite& site, const Expr& raw) {
  Proposition p = read_any(site, raw);
  Exprs& assumptions = site.frame.scope.assumptions;
  Exprs numbers = assumptions;
  for (const Proposition& own : conditions_in(p)) {
    if (!own.is_truth_value) numbers.push_back(terms_in(own));
  }
  for (const Expr& name : truth_values_in(p)) {
    if (contains(list(numbers), name))
      fail(Fault::bad_input, "{0} is used as a truth value and as a number. Rename one, or write {0} != 0.",
           name.name());
  }
  const Expr free = list(free_symbols(p));
  std::erase_if(assumptions, [&](const Expr& assumed) {
    return std::ranges::any_of(symbols_of(assumed),
                               [&](const Expr& x) { return binds_name(raw, x) && !contains(free, x); });
  });
  return p;
}

Propositions conditions_in(const Proposition& p) {
  if (p.form == Form::condition) return {p};
  Propositions found;
  for (const Proposition& part : p.parts) std::ranges::move(conditions_in(part), std::back_inserter(found));
  return found;
}

Exprs free_symbols(const Proposition& p) {
  if (p.form == Form::condition) return symbols_of(terms_in(p));
  Exprs found;
  for (const Proposition& part : p.parts) std::ranges::move(free_symbols(part), std::back_inserter(found));
  for (const Expr& x : p.variables) std::erase(found, x);
  return symbols_of(list(found));
}

Exprs truth_values_in(const Proposition& p) {
  Exprs names;
  for (const Proposition& own : conditions_in(p)) {
    if (own.is_truth_value) names.push_back(own.condition[0]);
  }
  return symbols_of(list(names));
}

Proposition with_values(const ClaimSite& site, const Proposition& p, const Substitution& values) {
  if (p.form == Form::condition) return condition_at(site, p, values);
  Substitution inner = values;
  for (const Expr& x : p.variables) inner.erase(x);
  Exprs arriving;
  for (const auto& entry : inner) std::ranges::move(symbols_of(entry.second), std::back_inserter(arriving));
  Proposition changed = p.form == Form::for_all ? with_bound_names_apart(site, p, arriving) : p;
  for (const Expr& x : changed.variables) inner.erase(x);
  for (Proposition& part : changed.parts) part = with_values(site, part, inner);
  return changed;
}

Proposition with_bound_names_apart(const ClaimSite& site, Proposition quantifier, const Exprs& taken) {
  for (Expr& x : quantifier.variables) {
    if (std::ranges::count(taken, x) == 0) continue;
    const Expr used = list({list(taken), list(quantifier.variables), list(free_symbols(quantifier))});
    Expr renamed = x;
    for (int k = 2; contains(used, renamed); ++k) renamed = Expr::symbol(fmt::format("{}_{}", x.name(), k), x.facts());
    quantifier.parts[0] = with_values(site, quantifier.parts[0], {{x, renamed}});
    x = renamed;
  }
  return quantifier;
}

Expr as_formula(const Proposition& p) {
  Exprs parts = mapped(p.guards, exact_condition);
  for (const Proposition& part : p.parts) parts.push_back(as_formula(part));
  switch (p.form) {
    case Form::condition:
      parts.push_back(exact_condition(p.condition));
      return call("and", parts);
    case Form::negation:
      return call("not", parts);
    case Form::same:
      return same_truth(parts[0], parts[1]);
    case Form::for_all:
      return for_all(p.variables, parts[0]);
    default:
      return call(p.form == Form::all ? "and" : "or", parts);
  }
}

}  // namespace reckon
