// What operators join: brackets with their items, comprehensions, indices, and functions without brackets.
#include "base/scoped.h"
#include "base/text.h"
#include "math/syntax/distribution_forms.h"
#include "math/syntax/parser.h"
#include "math/syntax/slips.h"
#include "math/syntax/spellings.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {

void Parser::take_bar() {
  ++at_;
  --bars_left_;
}

Expr Parser::primary() {
  const Token& first = peek();
  if (first.type == Type::number) {
    const Expr value = with_repeating_digits(next());
    if (!accept_word(kImaginaryMark)) return value;
    note("j after a number was read as the imaginary unit. For a symbol, write 5*j.");
    return Expr::raw(Kind::mul, {value, imaginary_unit()});
  }
  if (first.type == Type::text) return Expr::text(next().text);
  if (first.type == Type::name && (!is_word_of(first.text, "and or for in if else") || has_value(first.text)))
    return named();
  if (first.is("(") || first.is("[") || first.is("{")) return collection();
  const Level level(depth_);
  if (accept("√") || accept("∛")) {
    const bool of_name = peek().type == Type::name && peek(1).is("^");  // √x² has the square under its bar.
    const Expr radicand = accept("-") ? negated(primary()) : of_name ? power() : primary();
    return raw_call(first.is("√") ? "sqrt" : "cbrt", {radicand});
  }
  if (first.is("|")) {
    take_bar();
    ++open_bars_;
    const Expr inner = sum();
    --open_bars_;
    if (!peek().is("|")) error(first, "This '|' is never closed. Write abs(...).");
    take_bar();
    return raw_call("abs", {inner});
  }
  error(first, first.type == Type::end ? "The expression ends too early. Add the missing operand."
                                       : fmt::format("A number, a name or '(' must come before '{}'.", first.text));
}

Expr Parser::collection() {
  const Token& open = peek();
  if (!open.is("(")) refuse_grouped_digits(at_, false);
  const Exprs items = bracketed("");
  const bool is_generator = items.size() == 1 && items[0].is_named(construct::kGenerator);
  if (open.is("(") && items.size() == 1 && !token(at_ - 2).is(",")) return items[0];
  const bool is_nested = std::ranges::any_of(items, &Expr::is_list) || (is_generator && may_be_list(items[0][0]));
  if (open.is("{") && has_sets_ && (is_generator || !is_nested))
    return raw_call("set", {is_generator ? items[0] : raw_call("list", items)});
  if (is_nested && !in_array_) (open.is("{") ? result_.habits.has_arrays : result_.habits.has_matrices) = true;
  return is_generator ? construct::make(construct::kComprehension, items[0].args()) : raw_call("list", items);
}

// [1,500, 2,500] is not four numbers, and log(1,500) has no base.
void Parser::refuse_grouped_digits(size_t open, bool even_unspaced) const {
  std::optional<size_t> grouping;
  bool has_spaced = even_unspaced;
  for (size_t i = open + 1; i + 1 < past_brackets(open); i = past_brackets(i)) {
    if (!grouping && may_group_digits(tokens_, i)) grouping = i;
    has_spaced |= token(i).is(",") && token(i + 1).spaced && !token(i + 1).starts_line;
  }
  if (grouping && has_spaced)
    error(token(*grouping),
          "This comma could be a thousands separator (remove it) or separate two numbers (add a space).");
}

// The items up to the closing bracket. `op` says which `name=` are named arguments.
Exprs Parser::bracketed(const std::string& op) {
  const Token& open = next();
  const std::string close = open.is("(") ? ")" : open.is("[") ? "]" : "}";
  const Scoped bars(open_bars_, 0);
  const Scoped listing(in_list_, open.is("[") && op.empty());
  Exprs items;
  while (!accept(close)) {
    if (peek().type == Type::end) error(open, fmt::format("This '{}' is never closed. Add '{}'.", open.text, close));
    if (peek().is(":"))
      error(peek(), "There are no lambdas or dictionaries. Define f(x) = ..., or write a comprehension.");
    if (peek().is(";") && open.is("[")) error(peek(), "A matrix is a list of rows, as in [[1, 2], [3, 4]].");
    if (!items.empty() && !accept(","))
      error(peek(), fmt::format("Expected ',' or '{}' here, to match '{}'.", close, open.text));
    if (items.empty() || !peek().is(close)) items.push_back(item(op, items));
  }
  return items;
}

Expr Parser::item(const std::string& op, const Exprs& before) {
  const bool assigns = !op.empty() && peek().type == Type::name && (peek(1).is("=") || peek(1).is("->"));
  const std::string key = assigns ? own_parameter_name(op, peek().text, before) : "";
  const bool is_ours = assigns && vocabulary_.is_parameter && vocabulary_.is_parameter(op, key) &&
                       !(before.empty() && (key.size() == 1 || has_value(key)));
  if (is_ours || (assigns && (has_foreign_parameter(op, key) || is_named_in_distribution_form(op, key)))) {
    at_ += 2;
    return raw_call(":=", {Expr::text(key), expression()});
  }
  if (peek().type == Type::name && peek(1).is("~")) {
    const Expr variable = Expr::symbol(next().text);
    ++at_;
    return raw_call("distributed", {variable, expression()});
  }
  const Expr value = expression();
  if (!peek().is_name("for")) return value;
  if (!before.empty()) error(peek(), "Put brackets around an item with several parts, as in [(a, b) for a in ...].");
  return generator(value);
}

Expr Parser::generator(const Expr& element) {
  const Scoped listing(in_list_, false);
  Exprs parts = {element};
  for (;;) {
    if (parts.size() > kMaxNesting) nested_too_deeply();
    if (accept_word("if")) {
      parts.push_back(implication());
    } else if (accept_word("for")) {
      const Expr names = patterns();
      if (!accept_word("in")) error(peek(), "Write for k in range(1, n + 1), or for k in a list.");
      parts.push_back(construct::make(construct::kLoop, {names, implication()}));
    } else {
      return construct::make(construct::kGenerator, std::move(parts));
    }
  }
}

Expr Parser::indexed(const Expr& items) {
  const Token& open = next();
  const Scoped bars(open_bars_, 0);
  const Scoped listing(in_list_, false);
  Exprs parts = {items};
  do {
    parts.push_back(index_or_slice());
  } while (accept(","));
  if (!accept("]")) error(peek().type == Type::end ? open : peek(), "An index ends with ']'.");
  return construct::make(construct::kIndex, std::move(parts));
}

Expr Parser::index_or_slice() {
  constexpr size_t kPartsOfSlice = 3;
  const Expr blank = construct::make(construct::kBlank, {});
  Exprs parts = {peek().is(":") ? blank : expression()};
  while (parts.size() < kPartsOfSlice && accept(":"))
    parts.push_back(peek().is(":") || peek().is(",") || peek().is("]") ? blank : expression());
  if (parts.size() == 1) return parts[0];
  parts.resize(kPartsOfSlice, blank);
  return construct::make(construct::kSlice, std::move(parts));
}

// Once the argument has its variable, a factor with that variable or a function in it stands outside, as the bracket
// of sin x (1 + cos x) does. After a coefficient, as in sin k(x - a), the argument goes on.
bool Parser::ends_bare_argument(size_t start) const {
  const auto is_variable = [this](const Token& t) {
    return t.type == Type::name && !t.is_name("pi") && !(t.text.size() > 1 && is_function(t.text));
  };
  const auto last = std::find_if(std::reverse_iterator(&peek()), std::reverse_iterator(&token(start)), is_variable);
  if (last.base() == &token(start)) return false;
  const size_t operand = peek().is("√") || peek().is("∛") ? at_ + 1 : at_;
  size_t end = past_brackets(operand);
  if (token(end).is("^") || (peek().type == Type::name && !is_symbol(peek().text) && token(end).is("(")))
    end = past_brackets(token(end).is("^") ? end + 1 : end);
  const bool is_own_factor = std::any_of(&peek(), &token(end), [&](const Token& t) {
    return t.is_name(last->text) || (t.is_name("e") && (&t)[1].is("^")) ||
           (t.type == Type::name && t.text != "sqrt" && is_prefix_function(own_name(t.text, false)));
  });
  if (is_own_factor) return true;
  if (is_word_of(last->text, "x y z t theta phi") &&
      (peek().type != Type::name || (peek().spaced && !peek().is_name("pi"))))
    error(peek(), "This could be part of the function's argument, or a factor after it. Put the argument in brackets.");
  return false;
}

// The argument of `sin 2x` or `cos 2pi/3`: factors side by side, up to the next function.
Expr Parser::bare_argument(bool is_angle) {
  const Level level(depth_);
  const size_t start = at_;
  const bool laid_out = peek().implied;
  Exprs factors = {signed_power()};
  const auto goes_on = [&](const Token& t) {
    return starts_operand(t) && (t.type == Type::name ? !is_prefix_function(own_name(t.text, false))
                                                      : !laid_out || (is_angle && !t.implied));
  };
  while (goes_on(peek()) && !ends_bare_argument(start)) factors.push_back(juxtaposed(factors.back(), false));
  if (laid_out && factors.size() > 1) note("What follows the fraction or root was read as part of the argument.");
  const bool has_pi = std::any_of(&token(start), &peek(), [](const Token& t) { return t.is_name("pi"); });
  const bool by_name = peek(1).type == Type::name && !is_function(peek(1).text);
  if (peek().is("/") && (peek(1).type == Type::number || (has_pi && by_name))) {
    if (has_pi && is_angle) {
      ++at_;
      factors.push_back(raw_power(power(), -1));
    } else {
      note("sin x/2 was read as sin(x)/2. For the other reading, write sin(x/2).");
    }
  }
  return gathered(Kind::mul, std::move(factors));
}

Expr Parser::prefix_function(const Token& head, std::string name) {
  std::optional<Expr> exponent;
  if (accept("^")) exponent = accept("-") ? negated(primary()) : primary();
  if (exponent == Expr(-1) && find_function("a" + name) != nullptr) {
    note(fmt::format("{0}^-1 was read as the inverse, a{0}. For the reciprocal, write 1/{0}(x).", name));
    name = "a" + name;
    exponent.reset();
  }
  if (!starts_operand(peek()) && !peek().is("|")) error(head, fmt::format("{0} needs an argument: {0}(x).", name));
  const Expr value =
      make_call(name,
                peek().is("(") && !peek().implied ? bracketed("")
                                                  : Exprs{bare_argument(is_word_of(name, "sin cos tan cot sec csc"))},
                false);
  return exponent ? raw_power(value, *exponent) : value;
}

}  // namespace reckon
