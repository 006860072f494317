// The operators, from the loosest to the tightest.
#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/term/algebra.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr std::string_view kWords = "dx dy dt from to where at when with times plus minus over choose squared";
constexpr std::string_view kKeywords = "and or xor not implies iff mod of for in if else";

bool has_relation(const Expr& e) { return any_part(e, is_relation); }

// A derivation goes from each line to the next. Among truth values, iff binds least, and p => q => r has two readings.
std::optional<Expr> chain_of_steps(const Exprs& lines, const std::vector<std::string>& signs) {
  Exprs steps;
  for (size_t i = 0; i < signs.size(); ++i) steps.push_back(raw_call(signs[i], {lines[i], lines[i + 1]}));
  if (steps.size() == 1) return steps[0];
  if (std::ranges::all_of(lines, has_relation)) return raw_call("and", steps);
  const auto middle = static_cast<size_t>(std::ranges::find(signs, "iff") - signs.begin());
  if (std::ranges::count(signs, "iff") != 1 || middle > 1 || signs.size() > middle + 2) return std::nullopt;
  return raw_call("iff", {middle == 0 ? lines[0] : steps[0], middle + 1 == signs.size() ? lines.back() : steps.back()});
}

}  // namespace

// Wolfram's `expr // N`.
bool Parser::postfix_follows() const {
  const bool ends = peek(2).type == Type::end || (peek(2).type == Type::sign && is_word_of(peek(2).text, "// ) ] ,"));
  return peek().is("//") && peek(1).type == Type::name && std::isupper(peek(1).text[0]) != 0 && ends &&
         is_function(own_name(peek(1).text, true)) && !vocabulary_.symbols.contains(peek(1).text) &&
         !has_value(peek(1).text);
}

Expr Parser::expression() {
  const Level level(depth_);
  Expr left = implication();
  if (has_units_ && accept_word("to")) left = conversion({left, product()});
  if (accept_word("if")) {
    const Expr condition = implication();
    if (!accept_word("else")) error(peek(), "Write a if condition else b. What is assumed goes in 'assume'.");
    return raw_call("piecewise", {condition, left, expression()});
  }
  if (accept("->")) return raw_call("=", {left, expression()});
  while (accept("/.")) left = replaced(left);
  while (postfix_follows()) left = make_call((++at_, next().text), {left}, true);
  return left;
}

Expr Parser::implication() {
  Exprs lines = {connected("or")};
  std::vector<std::string> signs;
  for (const Token& first = peek();;) {
    if (accept("=>") || accept_word("implies") || ((in_claim_ || is_condition(lines.back())) && accept("->"))) {
      signs.emplace_back("implies");
    } else if (accept("<=>") || accept_word("iff")) {
      signs.emplace_back("iff");
    } else if (signs.empty()) {
      return lines[0];
    } else {
      const std::optional<Expr> chain = chain_of_steps(lines, signs);
      if (!chain) error(first, "Put brackets to say how these group, as in p => (q => r).");
      return *chain;
    }
    lines.push_back(connected("or"));
  }
}

Expr Parser::connected(std::string_view word) {
  Exprs parts;
  do {
    parts.push_back(word == "and" ? comparison() : connected(word == "or" ? "xor" : "and"));
    if (word == "xor" && parts.size() == 2) parts = {raw_call("xor", parts)};
  } while (accept_word(word) || (word == "and" && accept("&")));
  return gathered(Kind::call, std::move(parts), std::string(word));
}

Expr Parser::comparison() {
  if (accept_word("not")) {
    const Level level(depth_);
    return raw_call("not", {comparison()});
  }
  size_t left_start = at_;
  const Expr first = sum();
  Expr left = modulo(first);
  const bool of_remainders = !left.same_node(first);
  if (open_bars_ == 0 && peek().is("|")) {
    take_bar();
    return raw_call("=", {raw_call("mod", {sum(), left}), 0});
  }
  if (const bool is_denied = peek().is_name("not"); peek(is_denied ? 1 : 0).is_name("in")) {
    at_ += is_denied ? 2 : 1;
    const bool is_braced = peek().is("{") || input_.substr(peek().at).starts_with("\\{");
    const Expr items = sum();
    const Expr membership =
        construct::make(construct::kMember, {left, is_braced && items.is_list() ? raw_call("set", {items}) : items});
    return is_denied ? raw_call("not", {membership}) : membership;
  }
  Exprs links;
  while (peek().type == Type::sign && is_word_of(peek().text, "= == != < <= > >= ≈")) {
    const bool counts =
        is_word_of(token(at_ - 1).text, "n k m") && peek(1).type == Type::number && !is_word_of(peek(1).text, "0 1");
    if (peek().is("!=") && !peek().spaced && !token(at_ - 1).is("!") &&
        std::ranges::any_of(tokens_, [](const Token& t) { return t.is("!"); }))
      error(peek(),
            "This could be a factorial and '=', or 'is not equal to'. Write n! = ..., or put a space before '!='.");
    if (peek().is("!=") && !peek().spaced && (token(at_ - 1).type == Type::number || counts)) {
      note("'!=' was read as 'is not equal to'. For a factorial, put a space after '!'.");
    }
    const size_t sign = at_;
    const std::string head = next().text;
    Expr right = sum();
    if (of_remainders || !is_word_of(head, "= == !=")) right = modulo(right);
    if (is_word_of(head, "= == !=") && compares_sets(left, left_start, sign, right)) {
      left = raw_call("set", {left});
      right = raw_call("set", {right});
    }
    links.push_back(head == "≈" ? approximation(left, left_start, sign, right)
                                : raw_call(head == "==" ? "=" : head, {left, right}));
    left = right;
    left_start = sign + 1;
  }
  if (const auto m = links.empty() ? std::nullopt : modulus()) {
    note("a = b mod m was read as a congruence. For the remainder, write a = mod(b, m).");
    for (Expr& link : links)
      link = raw_call(link.name(), {raw_call("mod", {Expr::raw(Kind::add, {link[0], negated(link[1])}), *m}), 0});
  }
  return links.empty() ? left : gathered(Kind::call, std::move(links), "and");
}

// One side rounds to the other. A value just half-way rounds to either neighbour.
Expr Parser::approximation(const Expr& left, size_t left_start, size_t sign, const Expr& right) {
  std::optional<Expr> room = rounding_error(sign + 1, at_, right);
  if (!room) room = rounding_error(left_start, sign, left);
  if (!room) error(token(sign), "≈ needs a rounded number on one side. Otherwise say how near: abs(a - b) < 0.01.");
  return raw_call("<=", {raw_call("abs", {Expr::raw(Kind::add, {left, negated(right)})}), *room});
}

// The word `mod` applies to all that stands before it, as on paper. `%` binds like `*`.
std::optional<Expr> Parser::modulus() {
  const bool bracketed = opens_modulus(peek());
  if (!bracketed && !peek().is_name("mod")) return std::nullopt;
  refuse_inverse_before_modulus();
  at_ += bracketed ? 2 : 1;
  const bool grouped = bracketed || peek().is("(");
  const Expr m = sum();
  if (!grouped && (m.is(Kind::add) || m.is(Kind::mul))) note("All that follows 'mod' was read as the modulus.");
  if (peek().is_name("mod") || (bracketed && !accept(")")))
    error(peek(), "It is not clear what each 'mod' applies to. Write mod(a, m).");
  return m;
}

Expr Parser::modulo(const Expr& value) {
  const auto m = modulus();

  return m ? raw_call("mod", {value, *m}) : value;
}

Expr Parser::sum() {
  Exprs terms = {product()};
  while (peek().is("+") || peek().is("-")) {
    const bool between_numbers = token(at_ - 1).type == Type::number && peek(1).type == Type::number;
    if (in_list_ && between_numbers && peek().is("-") && peek().spaced && !peek(1).spaced && !terms[0].has_symbols())
      error(peek(), "This could be a difference or a second entry. Add a space after '-', or a comma before it.");
    terms.push_back(next().is("-") ? negated(product()) : product());
  }
  refuse_list_idiom(terms, peek(), true);
  return gathered(Kind::add, std::move(terms));
}

bool Parser::starts_operand(const Token& t) const {
  if (t.type == Type::name) return !is_word_of(t.text, kKeywords) && !(has_units_ && t.text == "to");
  if (t.is("|")) return open_bars_ == 0 && bars_left_ % 2 == 0;
  if (opens_modulus(t)) return false;
  return t.type == Type::number || t.is("(") || t.is("[") || t.is("{") || t.is("√") || t.is("∛");
}

Expr Parser::product() {
  Exprs factors = {signed_power()};
  for (bool divided = false;;) {
    const Token& sign = peek();
    if (accept("*") || accept_word("of")) {
      factors.push_back(signed_power());
    } else if (accept("@") || accept(".") || accept("·") || accept("×")) {
      const Expr right = signed_power();
      if (!may_be_list(right) || std::ranges::none_of(factors, [this](const Expr& e) { return may_be_list(e); })) {
        factors.push_back(right);
      } else {
        factors = {
            construct::make(sign.is("×") ? construct::kCross : construct::kDot, {gathered(Kind::mul, factors), right})};
      }
    } else if (accept("/")) {
      factors.push_back(raw_power(divisor(factors), -1));
    } else if (accept("%") || (!postfix_follows() && accept("//"))) {
      const Expr left = gathered(Kind::mul, std::move(factors));
      const Expr right = signed_power();
      factors = {sign.is("//") ? raw_call("floor", {Expr::raw(Kind::mul, {left, raw_power(right, -1)})})
                               : raw_call("mod", {left, right})};
    } else if (starts_operand(sign)) {
      factors.push_back(juxtaposed(factors.back(), divided));
    } else {
      refuse_list_idiom(factors, peek(), false);
      return with_temperatures(std::move(factors));
    }
    divided = sign.is("/");
  }
}

Expr Parser::juxtaposed(const Expr& left, bool divided) {
  const Token& first = peek();
  const Token& before = token(at_ - 1);
  if (first.type == Type::number && before.type == Type::number) {
    error(first, "Two numbers stand side by side. Put an operator or a comma between them, or join them.");
  }
  refuse_unclear_neighbours(left);
  if (first.is("[") && before.is("]")) error(first, "For an index, leave out the space. For a product, write *.");
  if (before.type == Type::number && first.is_name("x10") && peek(1).is("^"))
    error(first, "For a power of ten, write 3*10^8 or 3e8.");
  if (before.is("°") && (first.is_name("C") || first.is_name("F")))
    error(first, "Only convert knows units, as in convert(20 °C, °F). Elsewhere, leave it out.");
  note_unit_outside_conversion();
  if (first.type == Type::name && first.spaced && is_word_of(first.text, kWords) &&
      (first.text[0] != 'd' || peek(1).type == Type::end)) {
    error(first, "Words are not read. Write a call, such as integrate(f, x, 0, 1); compute_help lists them.");
  }
  if (divided && !is_unit(first)) note("a/b c was read as (a/b)*c. For the other reading, write a/(b*c).");
  if (left.is(Kind::pow) && !divided && before.type == Type::number && !first.spaced &&
      (left[0].is_number() || left[0].name() == "e")) {
    note("a^2x was read as (a^2)*x. For the other reading, write a^(2*x).");
  }
  if (before.type == Type::number && before.text.find('.') != std::string::npos && first.is("(") && !first.spaced &&
      peek(1).type == Type::number && peek(2).is(")")) {
    note("0.1(6) was read as a product. For a repeating decimal, write 0.1\\overline{6}.");
  }
  const Expr right = power();
  return first.is("[") && right.is_list() && right.size() == 1 && !right[0].is_list() ? right[0] : right;
}

Expr Parser::signed_power() {
  if (!peek().is("-") && !peek().is("+")) return power();
  const Level level(depth_);
  return next().is("-") ? negated(signed_power()) : signed_power();
}

Expr Parser::power() {
  Expr base = with_suffixes(primary());
  if (!accept("^")) return base;
  const Level level(depth_);
  return raw_power(base, signed_power());
}

Expr Parser::with_suffixes(Expr e) {
  for (;;) {
    if (accept("!")) {
      e = raw_call(!peek().spaced && accept("!") ? "double_factorial" : "factorial", {e});
    } else if (peek().is(".") && peek(1).type == Type::name && !peek(1).spaced && is_member(peek(1).text, peek(2))) {
      e = member(e);
    } else if (peek().is("[") && !peek().spaced && (may_be_list(e) || e.is(Kind::text))) {
      e = indexed(e);
    } else if (accept("°") || (!has_units_ && token(at_ - 1).type == Type::number && accept_word("deg"))) {
      e = Expr::raw(Kind::mul, {e, pi(), rational(1, 180)});
    } else if (token(at_ - 1).is(")") && peek().is("'")) {
      int order = 0;
      while (accept("'")) ++order;
      e = raw_call("diff", {e, raw_call(":=", {Expr::text("n"), order})});
    } else if (is_percent()) {
      ++at_;
      e = Expr::raw(Kind::mul, {e, rational(1, 100)});
    } else {
      return e;
    }
  }
}

// Otherwise % is the remainder.
bool Parser::is_percent() const {
  if (!peek().is("%")) return false;
  const bool sticks_to_number = token(at_ - 1).type == Type::number && !peek().spaced;
  if (starts_operand(peek(1))) return sticks_to_number && peek(1).spaced && peek(1).type != Type::number;  // 50% x
  if (!peek(1).is("-") && !peek(1).is("+")) return true;
  if (peek().spaced) return false;
  if (peek(1).is("+") || peek(2).spaced || peek(3).is("%")) return true;
  if (sticks_to_number) error(peek(), "This could be a remainder or a percentage. Write mod(7, -3), or 7/100 - 3.");
  return false;
}

}  // namespace reckon
