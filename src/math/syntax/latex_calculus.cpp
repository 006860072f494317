// Integrals, sums, limits and derivatives in LaTeX, and how far each reaches.
#include <set>

#include "base/text.h"
#include "math/syntax/latex_translator.h"

namespace reckon::latex {
namespace {

bool is_d(const Token& t) { return t.is_name("d") || t.is_command("partial"); }

}  // namespace

// A big operator takes one term, and later ones too as long as they use its variable.
Span Translator::body(Span& rest, const std::string& variable) const {
  const auto stops = [](const Token& t) { return is_sign_of(t, ", ;") || is_relation(t) || is_connective(t); };
  const auto term_end = [&](size_t from) {
    bool in_bars = source_[from].is("|");
    return source_.find({source_.after(from), rest.to}, [&](const Token& t) {
      if (t.is("|")) in_bars = !in_bars;
      return stops(t) || (is_sign_of(t, "+ -") && !in_bars && ends_operand((&t)[-1]));
    });
  };
  const auto uses = [&variable](const Token& t) {
    return t.type == Type::name && (t.text == variable || t.text.ends_with("_" + variable));
  };
  if (rest.empty() || stops(source_[rest.from])) source_.error(rest.from - 1, "An expression must follow this.");
  Span operand{rest.from, term_end(rest.from)};
  for (size_t from = operand.to; from < rest.to && !variable.empty() && !stops(source_[from]);) {
    const Span term{from, term_end(from)};
    if (source_.holds(term, [](const Token& t) { return is_command_of(t, "sum prod lim int"); })) break;
    if (std::any_of(&source_[term.from], &source_[term.to], uses)) operand.to = term.to;
    from = term.to;
  }
  rest.from = operand.to;
  return operand;
}

bool Translator::is_differential(size_t index) const {
  return source_[index].is_name("d") && source_[index + 1].type == Type::name;
}

void Translator::integral(size_t head, Span& rest) {
  const auto [lower, upper] = scripts(rest);
  if (lower.empty() != upper.empty()) source_.error(head, "Give both limits of the integral, or neither.");
  int inner = 0;
  size_t d = source_.find(rest, [&](const Token& t) {
    if (t.is_command("int")) ++inner;
    return is_relation(t) || (is_differential(source_.index_of(t)) && inner-- == 0);
  });
  Span integrand{rest.from, d};
  Span first_term = rest;
  size_t on_top = rest.to;  // The differential may be on top of a fraction.
  if (!rest.empty()) first_term = body(first_term, "");
  for (size_t i = first_term.from; i < std::min(first_term.to, d) && on_top == rest.to; i = source_.after(i)) {
    if (!source_[i].is_command("frac") || !source_[i + 1].is("{")) continue;
    const Span top = source_.inside(i + 1);
    const bool of_derivative = source_[top.from].is_name("d") && is_differential(top.to + 2);
    if (top.size() >= 2 && is_differential(top.to - 2) && !of_derivative) on_top = top.to - 2;
  }
  const bool has_own = d + 1 < rest.to && is_differential(d) && (on_top == rest.to || d < first_term.to);
  if (has_own) {
    rest.from = d + 2;
  } else {
    if (on_top == rest.to) source_.error(head, "End the integral with its differential, such as \\,dx.");
    hidden_ = d = on_top;
    integrand = first_term;
    rest.from = first_term.to;
  }
  open_implied();
  name("integrate");
  sign("(");
  integrand.empty() ? number("1") : translate(integrand);
  sign(",");
  name(source_[d + 1].text);
  for (const Span& limit : {lower, upper}) {
    if (limit.empty()) continue;
    sign(",");
    const bool names_variable = source_[limit.from].is_name(source_[d + 1].text) && source_[limit.from + 1].is("=");
    translate({limit.from + (names_variable ? 2 : 0), limit.to});
  }
  sign(")");
  sign(")");
}

void Translator::indexed(size_t head, Span& rest) {
  const bool is_limit = source_[head].text == "lim";
  const auto [lower, upper] = scripts(rest);
  const size_t split = source_.find_sign(lower, is_limit ? "->" : "=");
  if (split >= lower.to || upper.empty() != is_limit)
    source_.error(head, is_limit ? "Write \\lim_{x \\to a}." : "Give both limits, as in \\sum_{k=1}^{n}.");
  const Span operand = body(rest, source_[lower.from].text);
  std::vector<Span> args = {operand, {lower.from, split}, {split + 1, lower.to}};
  if (!is_limit) {
    args.push_back(upper);
    return call(source_[head].text == "sum" ? "sum" : "product", args);
  }
  const size_t side = lower.to - (source_[lower.to - 1].is("}") ? 2 : 1);
  if (!is_sign_of(source_[side], "+ -")) return call("limit", args);
  args[2].to = side - (source_[side - 1].is("{") ? 1 : 0);
  if (source_[args[2].to - 1].is("^")) --args[2].to;
  call("limit", args);
  out_.insert(out_.end() - 2, {{Type::sign, ",", place_, false}, {Type::text, source_[side].text, place_, false}});
}

// Not \frac{d + 1}{dx + 2}, where d is a number.
bool Translator::is_derivative(Span top, Span bottom) const {
  return top.from != hidden_ && is_d(source_[top.from]) && !is_operator(source_[top.from + 1]) && bottom.size() >= 2 &&
         is_d(source_[bottom.from]) && source_[bottom.from + 1].type == Type::name &&
         !source_.holds(bottom, is_operator);
}

// A bare name under \partial depends on each variable that the input has under \partial.
const std::vector<std::string>& Translator::partial_variables() {
  if (!partial_variables_.empty()) return partial_variables_;
  std::set<std::string> seen;
  for (size_t i = 0; i < source_.all().to; ++i) {
    if (!source_[i].is_command("frac") || !source_[i + 2].is_command("partial")) continue;
    const Span bottom = source_.inside(source_.after(i + 1));
    for (size_t k = bottom.from; k < bottom.to; ++k) {
      if (is_d(source_[k]) && seen.insert(source_[k + 1].text).second)
        partial_variables_.push_back(source_[k + 1].text);
    }
  }
  return partial_variables_;
}

void Translator::unknown_function(size_t function, const std::vector<std::string>& variables) {
  name(source_[function].text);
  for (const std::string& variable : variables) {
    sign(&variable == variables.data() ? "(" : ",");
    name(variable);
  }
  sign(")");
}

// A name that is defined keeps the parameters of its definition, if it has any.
void Translator::partially_derived(size_t function) {
  const std::string& wanted = source_[function].text;
  if (values_.contains(wanted)) return name(wanted);
  for (size_t from = 0, end = 0; (end = source_.find_sign({from, function}, ";")) < function; from = end + 1) {
    const size_t equals = source_[from + 1].is("(") ? source_.after(from + 1) : from + 1;
    if (source_[from].is_name(wanted) && is_sign_of(source_[equals], "= :=")) return translate({from, equals});
  }
  unknown_function(function, partial_variables());
}

void Translator::derivative(Span top, Span bottom, Span& rest) {
  const bool partial = source_[top.from++].is_command("partial");
  const Span total = scripts(top).second;
  std::vector<std::string> variables;
  std::vector<Span> orders;
  long counted = 0;  // The sum of the orders, or negative if one is not a digit.
  while (!bottom.empty()) {
    if (bottom.size() < 2 || !is_d(source_[bottom.from]) || source_[bottom.from + 1].type != Type::name)
      source_.error(bottom.from, "Write a derivative as \\frac{\\partial^3}{\\partial x^2 \\partial y}.");
    variables.push_back(source_[bottom.from + 1].text);
    bottom.from += 2;
    const Span order = orders.emplace_back(scripts(bottom).second);
    const bool is_digit =
        order.size() == 1 && is_whole_number(source_[order.from]) && source_[order.from].text.size() == 1;
    counted = counted < 0     ? counted
              : order.empty() ? counted + 1
              : is_digit      ? counted + source_[order.from].text[0] - '0'
                              : -1;
  }
  if (counted >= 0 && (total.empty()       ? "1"
                       : total.size() == 1 ? source_[total.from].text
                                           : "") != std::to_string(counted))
    source_.error(top.from - 1, "The order above is not the sum of the orders below. Make them agree.");

  const Span operand = top.empty() ? body(rest, "") : top;
  const bool sum_follows = rest.size() > 1 && is_sign_of(source_[rest.from], "+ -");
  const bool derivative_follows = sum_follows && rest.size() > 3 && is_d(source_[rest.from + 3]);
  if (top.empty() && sum_follows && source_.after(operand.from) < operand.to && !derivative_follows)
    source_.error(rest.from, "The derivative could end here or go on. Put brackets around what it applies to.");

  const Token& first = source_[operand.from];
  const bool is_bare = operand.size() == 1 && first.type == Type::name && !is_name_of(first, "e pi") &&
                       std::ranges::count(variables, first.text) == 0 && !(partial && top.empty());
  open_implied();
  if (is_bare && !partial && counted == 1) {
    name("d" + first.text);
    sign("/");
    name("d" + variables[0]);
    return sign(")");
  }
  for (size_t i = 0; i < variables.size(); ++i) {
    name("diff");
    sign("(");
  }
  if (!is_bare) {
    translate(operand);
  } else {
    partial ? partially_derived(operand.from) : unknown_function(operand.from, variables);
  }
  for (size_t i = variables.size(); i-- > 0;) {
    sign(",");
    name(variables[i]);
    if (!orders[i].empty()) {
      sign(",");
      if (source_[orders[i].from].type == Type::name) {  // diff(f, x, y) would be a mixed derivative.
        name("n");
        sign("=");
      }
      translate(orders[i]);
    }
    sign(")");
  }
  sign(")");
}

// Newton's dots are derivatives by t.
void Translator::dotted(size_t head, Span& rest) {
  const Span function = argument(rest);
  if (function.size() != 1 || source_[function.from].type != Type::name || starts(rest, "_"))
    source_.error(head, "A dot is read over one name, as in \\dot{x}. Write \\frac{d}{dt}.");
  const bool twice = source_[head].text == "ddot";
  if (starts(rest, "(") && source_.inside(rest.from).size() == 1) {
    name(source_[function.from].text);
    if (twice) sign("'");
    return sign("'");
  }
  open_implied();
  if (twice) {
    name("diff");
    sign("(");
    unknown_function(function.from, {"t"});
    sign(",");
    name("t");
    sign(",");
    number("2");
    sign(")");
  } else {
    name("d" + source_[function.from].text);
    sign("/");
    name("dt");
  }
  sign(")");
}

// [F]_a^b is F(b) - F(a), and [F]_{x=a} is F(a).
void Translator::evaluation(size_t open, Span& rest) {
  const Span formula = source_.inside(open);
  auto [lower, upper] = scripts(rest);
  Span variable;
  for (Span* limit : {&lower, &upper}) {
    if (limit->size() < 3 || !source_[limit->from + 1].is("=")) continue;
    variable = {limit->from, limit->from + 1};
    limit->from += 2;
  }
  const bool was_named = !variable.empty();
  bool is_clear = was_named || !upper.empty();
  for (size_t i = formula.from; i < formula.to; ++i) {
    const Token& t = source_[i];
    // The formula is written twice, so nesting would double the work at each level.
    if (t.is("]") && source_[i + 1].is("_") && !upper.empty()) source_.error(i, "Write the inner values with subs.");
    if (was_named || t.type != Type::name || names_function(t) || is_name_of(t, "e pi i")) continue;
    is_clear &= variable.empty() || source_[variable.from].text == t.text;
    variable = {i, i + 1};
  }
  if (!is_clear || variable.empty()) source_.error(open, "Name the variable in the lower limit, as in [F]_{x=a}^{b}.");
  open_implied();
  if (!upper.empty()) {
    call("subs", {formula, variable, upper});
    sign("-");
  }
  call("subs", {formula, variable, lower});
  sign(")");
}

}  // namespace reckon::latex
