// Integrals, sums and limits in LaTeX, and how far each reaches.

#include "base/text.h"
#include "math/syntax/latex_translator.h"

namespace reckon::latex {
bool Translator::mentions(Span span, const std::string& variable) const {
  return std::any_of(&source_[span.from], &source_[span.to], [&variable](const Token& t) {
    return t.type == Type::name && (t.text == variable || t.text.ends_with("_" + variable));
  });
}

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

  if (rest.empty() || stops(source_[rest.from])) source_.error(rest.from - 1, "An expression must follow this.");
  Span operand{rest.from, term_end(rest.from)};
  for (size_t from = operand.to; from < rest.to && !variable.empty() && !stops(source_[from]);) {
    const Span term{from, term_end(from)};
    if (source_.holds(term, [](const Token& t) { return is_command_of(t, "sum prod lim int"); })) break;
    if (mentions(term, variable)) operand.to = term.to;
    from = term.to;
  }
  rest.from = operand.to;
  return operand;
}

bool Translator::is_differential(size_t index) const {
  return source_[index].is_name("d") && source_[index + 1].type == Type::name;
}

// The rest of the integrand in \int dx\, x^2, \int x\,dx/(1 + x) and \int x\,dx \int_0^x y\,dy.
Span Translator::after_differential(size_t d, Span integrand, Span& rest) const {
  if (rest.empty()) return {};
  const std::string& variable = source_[d + 1].text;
  const Token& next = source_[rest.from];
  if (is_sign_of(next, "^ _")) source_.error(d, "A differential takes one name. For d(x^2), write 2x\\,dx.");
  if (is_differential(rest.from)) source_.error(rest.from, "Write one \\int for each variable, with its limits.");
  if (!starts_operand(next) && !is_sign_of(next, "* / · × |")) return {};
  Span past = rest;
  const Span factors = body(past, "");
  if (!integrand.empty() || is_operator(next)) {
    if (!mentions(factors, variable)) return {};
    for (size_t i = factors.from; i < factors.to; ++i) {  // Another integral by the same variable is a factor.
      if (is_differential(i) && source_[i + 1].text == variable) return {};
    }
    if (!integrand.empty() && is_sign_of(next, "* · ×")) return {};
  }
  const bool is_clear =
      integrand.empty() || ((next.is("/") || next.is_command("int")) && !is_sum(source_, integrand) &&
                            !source_.holds(integrand, [](const Token& t) { return t.is_command("int"); }));
  if (!is_clear || body(rest, variable).to != factors.to)
    source_.error(d,
                  "The integrand could end here or go on. Put all of it before the differential, and brackets around "
                  "the integral.");
  return factors;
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
  Span later;
  if (has_own) {
    rest.from = d + 2;
    later = after_differential(d, integrand, rest);
  } else {
    if (on_top == rest.to) source_.error(head, "End the integral with its differential, such as \\,dx.");
    hidden_ = d = on_top;
    integrand = first_term;
    rest.from = first_term.to;
  }
  open_implied();
  name("integrate");
  sign("(");
  if (integrand.empty() && (later.empty() || is_operator(source_[later.from]))) number("1");
  translate(integrand);
  translate(later);
  sign(",");
  name(source_[d + 1].text);
  for (const Span& end : {lower, upper}) {
    if (end.empty()) continue;
    sign(",");
    const bool names_variable = source_[end.from].is_name(source_[d + 1].text) && source_[end.from + 1].is("=");
    translate({end.from + (names_variable ? 2 : 0), end.to});
  }
  sign(")");
  sign(")");
}

void Translator::limit(size_t head, Span& rest) {
  const auto [lower, upper] = scripts(rest);
  const size_t arrow = source_.find_sign(lower, "->");
  if (arrow >= lower.to || !upper.empty()) source_.error(head, "Write \\lim_{x \\to a}.");
  std::vector<Span> args = {body(rest, source_[lower.from].text), {lower.from, arrow}, {arrow + 1, lower.to}};
  const size_t side = lower.to - (source_[lower.to - 1].is("}") ? 2 : 1);
  if (!is_sign_of(source_[side], "+ -")) return call("limit", args);
  args[2].to = side - (source_[side - 1].is("{") ? 1 : 0);
  if (source_[args[2].to - 1].is("^")) --args[2].to;
  call("limit", args);
  out_.insert(out_.end() - 2, {{Type::sign, ",", place_, false}, {Type::text, source_[side].text, place_, false}});
}

// A sum or a product over k = 1, i, j = 1, n \ge 1 or 1 \le k \le n.
void Translator::indexed(size_t head, Span& rest) {
  auto [lower, upper] = scripts(rest);
  const size_t split = source_.find_sign(lower, "= >= <=");
  Span indices{lower.from, split};
  Span first{split + 1, lower.to};
  if (split < lower.to && source_[split].is("<=")) {
    const bool is_range = upper.empty() && source_[split + 2].is("<=");
    first = is_range ? indices : Span{};
    indices = {split + 1, split + 2};
    upper = {split + 3, lower.to};
  }
  const auto is_condition = [](const Token& t) { return is_relation(t) || t.is(","); };
  bool is_read = indices.size() % 2 == 1 && !first.empty() && (!upper.empty() || source_[split].is(">=")) &&
                 !source_.holds(first, is_condition) && !source_.holds(upper, is_condition);
  constexpr size_t kMostTokensInSharedLimits = 40;  // They are written again for each index.
  is_read &= indices.size() == 1 || first.size() + upper.size() <= kMostTokensInSharedLimits;
  if (indices.size() > kMaxNesting) nested_too_deeply();
  for (size_t i = indices.from; i < indices.to; ++i)
    is_read &= (i - indices.from) % 2 == 0 ? source_[i].type == Type::name : source_[i].is(",");
  if (!is_read)
    source_.error(
        head,
        "Give both limits, as in \\sum_{k=1}^{n}. With a condition, write sum(k for k in range(1, 13) if 12 % k = 0).");
  Span operand;
  for (size_t i = indices.from; i < indices.to; i += 2) {
    Span past = rest;
    operand = {rest.from, std::max(operand.to, body(past, source_[i].text).to)};
    open_implied();
    name(source_[head].text == "sum" ? "sum" : "product");
    sign("(");
  }
  rest.from = operand.to;
  translate(operand);
  for (size_t i = indices.from; i < indices.to; i += 2) {
    sign(",");
    name(source_[i].text);
    sign(",");
    translate(first);
    sign(",");
    upper.empty() ? name("inf") : translate(upper);
    sign(")");
    sign(")");
  }
}

// [F]_a^b is F(b) - F(a), and [F]_{x=a} is F(a).
void Translator::evaluation(size_t open, Span& rest) {
  const Span formula = source_.inside(open);
  auto [lower, upper] = scripts(rest);
  Span variable;
  for (Span* end : {&lower, &upper}) {
    if (end->size() < 3 || !source_[end->from + 1].is("=")) continue;
    variable = {end->from, end->from + 1};
    end->from += 2;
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
