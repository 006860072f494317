// Derivatives in LaTeX: what each applies to, and the point at which it is taken.
#include <set>
#include <utility>

#include "math/syntax/latex_translator.h"

namespace reckon::latex {
namespace {

constexpr std::string_view kVelocityAdvice =
    R"(Here x and \dot{x} must be independent. Write v for \dot{x}, and then put x(t) and x'(t) in with subs.)";
constexpr std::string_view kReachAdvice =
    R"(The derivative could end here or go on. Write \frac{d}{dx}(f g + h), or \frac{d}{dx}(f) \cdot g + h.)";
constexpr std::string_view kPointAdvice =
    R"(This could be a factor (write \cdot before it) or a point (write \left. \frac{df}{dx} \right|_{x=a}).)";

}  // namespace

// Not \frac{d + 1}{dx + 2}, where d is a number.
bool Translator::is_derivative(Span top, Span bottom) const {
  return top.from != hidden_ && is_d(source_[top.from]) && !is_operator(source_[top.from + 1]) && bottom.size() >= 2 &&
         is_d(source_[bottom.from]) &&
         (source_[bottom.from + 1].type == Type::name || source_[bottom.from + 1].is_command("dot")) &&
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

bool Translator::has_formula(const std::string& name) const {
  const auto found = definitions_.find(name);
  return values_.contains(name) || (found != definitions_.end() && found->second.size() == 1);
}

// With their commas. Empty unless the program defines this function.
Span Translator::parameters_of(size_t function) const {
  const auto found = definitions_.find(source_[function].text);
  return found == definitions_.end() || found->second.size() == 1 ? Span{} : source_.inside(found->second.from + 1);
}

// A name that is defined keeps the parameters of its definition, if it has any.
void Translator::partially_derived(size_t function) {
  const Token& wanted = source_[function];
  if (has_formula(wanted.text)) return name(wanted.text);
  if (const Span parameters = parameters_of(function); !parameters.empty()) {
    name(wanted.text);
    return bracketed({parameters});
  }
  // The order of the parameters of a function in `vars` is not known here.
  if (is_name_of(wanted, "f g h u v w") && is_function_(wanted.text) && partial_variables().size() > 1)
    source_.error(function, "Give the function its arguments, as in \\frac{\\partial f(x, y)}{\\partial x}.");
  unknown_function(function, partial_variables());
}

// Leaves in `top` what follows its d.
Translator::Orders Translator::orders_of(Span& top, Span bottom) const {
  ++top.from;
  const Span total = scripts(top).second;
  if (source_.holds(bottom, [](const Token& t) { return t.is_command("dot"); }))
    source_.error(bottom.from, kVelocityAdvice);
  Orders orders;
  long& counted = orders.total;
  while (!bottom.empty()) {
    if (bottom.size() < 2 || !is_d(source_[bottom.from]) || source_[bottom.from + 1].type != Type::name)
      source_.error(bottom.from, "Write a derivative as \\frac{\\partial^3}{\\partial x^2 \\partial y}.");
    orders.variables.push_back(source_[bottom.from + 1].text);
    bottom.from += 2;
    const Span order = orders.each.emplace_back(scripts(bottom).second);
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
  return orders;
}

// What follows \frac{d}{dx}: one term, unless brackets show where it ends.
Span Translator::derived_operand(Span& rest) const {
  const auto is_derivative_at = [&](size_t i) {
    return i < rest.to && source_[i].is_command("frac") && is_d(source_[i + 2]);
  };
  size_t open = rest.from;
  while (is_derivative_at(open)) {
    Span top = source_.inside(open + 1);
    ++top.from;
    scripts(top);
    if (!top.empty()) break;
    open = source_.after(source_.after(open + 1));
  }
  if (open < rest.to && is_sign_of(source_[open], "( [ \\{")) {
    const size_t past = source_.after(open);
    const bool factor_follows = past < rest.to && starts_operand(source_[past]);
    if (past == rest.to || is_sign_of(source_[past], "· × * + -") || (factor_follows && !source_[open].is("(")))
      return {std::exchange(rest.from, past), past};
    // The first bracket of (x + 1)(x - 1) is there for the sum, but that of (x^2)(x - 1) may be there for d/dx.
    if (factor_follows && (!is_sum(source_, source_.inside(open)) || is_derivative_at(past)))
      source_.error(past, kReachAdvice);
  }
  const Span operand = body(rest, "");
  const bool sum_follows = rest.size() > 1 && is_sign_of(source_[rest.from], "+ -");
  if (sum_follows && source_.after(operand.from) < operand.to && !is_derivative_at(rest.from + 1))
    source_.error(rest.from, kReachAdvice);
  return operand;
}

// The 2 of \frac{df}{dx}(2). The bracket of \frac{dy}{dx}(2y + 1) is a factor.
Span Translator::point_after(Span operand, bool is_bare, const Orders& orders, Span& rest) const {
  if (!starts(rest, "(")) return {};
  const Span inner = source_.inside(rest.from);
  const bool is_constant = std::none_of(&source_[inner.from], &source_[inner.to],
                                        [](const Token& t) { return t.type == Type::name && !is_name_of(t, "pi e"); });
  const bool is_function =
      is_bare && (!parameters_of(operand.from).empty() || is_name_of(source_[operand.from], "f g h"));
  const std::string& first = source_[inner.from].text;
  const bool is_place = inner.size() == 1 && (is_function || first.substr(0, first.find('_')) == orders.variables[0]);
  if (!is_constant && !is_place && source_.find_sign(inner, ",") == inner.to) {
    const bool is_factor =
        !is_bare || (!is_function && (is_sum(source_, inner) || mentions(inner, source_[operand.from].text)));
    if (!is_factor) source_.error(rest.from, kPointAdvice);
    return {};
  }
  if (!is_bare || orders.total < 0 || inner.empty()) source_.error(rest.from, kPointAdvice);
  rest.from = inner.to + 1;
  return inner;
}

void Translator::primed(size_t function, long order) {
  name(source_[function].text);
  for (long count = 0; count < order; ++count) sign("'");
}

void Translator::differentiated(const Orders& orders, const std::function<void()>& operand) {
  for (size_t i = 0; i < orders.variables.size(); ++i) {
    name("diff");
    sign("(");
  }
  operand();
  for (size_t i = orders.variables.size(); i-- > 0;) {
    sign(",");
    name(orders.variables[i]);
    if (const Span order = orders.each[i]; !order.empty()) {
      sign(",");
      if (source_[order.from].type == Type::name) {  // diff(f, x, y) would be a mixed derivative.
        name("n");
        sign("=");
      }
      translate(order);
    }
    sign(")");
  }
}

// Without a definition, the point must name the variables.
void Translator::partial_at(size_t function, const Orders& orders, Span point) {
  std::vector<Span> places;
  for (Span left = point; !left.empty(); left.from = places.back().to + 1)
    places.push_back({left.from, source_.find_sign(left, ",")});
  const Span parameters = parameters_of(function);
  const Span variables = parameters.empty() ? point : parameters;
  Names names;
  for (size_t i = variables.from; i < variables.to; i += 2) {
    if (source_[i].type == Type::name) names.insert(source_[i].text);
  }
  if (names.size() != places.size() || variables.size() + 1 != 2 * places.size() ||
      !std::ranges::all_of(orders.variables, [&names](const std::string& v) { return names.contains(v); })) {
    source_.error(point.from,
                  "Define f(x, y) = ... with a parameter for each of these, or put the point in with subs.");
  }
  if (parameters.empty()) {
    return differentiated(orders, [&] {
      name(source_[function].text);
      if (!has_formula(source_[function].text)) bracketed({point});
    });
  }
  name("subs");
  sign("(");
  differentiated(orders, [&] { partially_derived(function); });
  sign(",");
  for (size_t i = 0; i < places.size(); ++i) {
    sign(i == 0 ? "[" : ",");
    name(source_[parameters.from + 2 * i].text);
    sign("=");
    translate(places[i]);
  }
  sign("]");
  sign(")");
}

void Translator::derivative(Span top, Span bottom, Span& rest) {
  const bool partial = source_[top.from].is_command("partial");
  const Orders orders = orders_of(top, bottom);
  const std::vector<std::string>& variables = orders.variables;
  const Span operand = top.empty() ? derived_operand(rest) : top;
  Span written = operand;
  if (const auto found = definitions_.find(source_[operand.from].text);
      operand.size() == 1 && found != definitions_.end())
    written = {found->second.to, source_.find_sign({found->second.to, source_.all().to}, ";")};
  for (size_t i = written.from; i < written.to; ++i) {
    if (is_command_of(source_[i], "dot ddot") && std::ranges::count(variables, source_[i + 2].text) > 0)
      source_.error(i, kVelocityAdvice);
  }
  const Token& first = source_[operand.from];
  const bool is_bare = operand.size() == 1 && first.type == Type::name && !is_name_of(first, "e pi") &&
                       std::ranges::count(variables, first.text) == 0 &&
                       !(partial && top.empty() && parameters_of(operand.from).empty());
  const Span point = top.empty() ? Span{} : point_after(operand, is_bare, orders, rest);
  if (is_bare && !partial && (parameters_of(operand.from).size() > 1 || source_.find_sign(point, ",") < point.to))
    source_.error(operand.from, "This function has several variables. Write \\frac{\\partial f}{\\partial x}.");
  const bool is_ordinary = is_bare && !partial && variables.size() == 1 && orders.total > 0;
  open_implied();
  if (!point.empty() && !is_ordinary) {
    partial_at(operand.from, orders, point);
  } else if (!point.empty()) {
    primed(operand.from, orders.total);
    bracketed({point});
  } else if (is_ordinary && orders.total == 1) {
    name("d" + first.text);
    sign("/");
    name("d" + variables[0]);
  } else if (is_ordinary && has_formula(first.text)) {
    primed(operand.from, orders.total);
    sign("(");
    name(variables[0]);
    sign(")");
  } else {
    differentiated(orders, [&] {
      if (!is_bare) return translate(operand);
      partial ? partially_derived(operand.from) : unknown_function(operand.from, variables);
    });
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
    return primed(function.from, twice ? 2 : 1);
  }
  open_implied();
  if (twice && has_formula(source_[function.from].text)) {
    primed(function.from, 2);
    sign("(");
    name("t");
    sign(")");
  } else if (twice) {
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

}  // namespace reckon::latex
