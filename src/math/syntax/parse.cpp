#include "math/syntax/parse.h"

#include <algorithm>

#include "base/text.h"
#include "math/syntax/dialects.h"
#include "math/syntax/latex_tokens.h"
#include "math/term/algebra.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using Type = Token::Type;
constexpr long kLargestExponent = 1'000'000;
constexpr std::string_view kWords =
    "dx dy dt for from in to where if at when with times plus minus over choose squared";

Expr raw_power(const Expr& base, const Expr& exponent) { return Expr::raw(Kind::pow, {base, exponent}); }
Expr negated(const Expr& e) { return e.is_number() ? -e : Expr::raw(Kind::mul, {-1, e}); }
Expr gathered(Kind kind, Exprs parts, std::string name = "") {
  return parts.size() == 1 ? parts[0] : Expr::raw(kind, std::move(parts), std::move(name));
}

std::string_view unwrapped(std::string_view text) {
  text = trim(without_byte_order_mark(text));
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    if (text.ends_with(';')) text.remove_suffix(1);
    if (text.size() >= 6 && text.starts_with("```") && text.ends_with("```")) {
      text = text.substr(3, text.size() - 6);
      const size_t tag = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
      if (tag != std::string_view::npos && (text[tag] == '\n' || text[tag] == '\r') &&
          !trim(text.substr(tag)).empty()) {
        text.remove_prefix(tag);
      }
    } else if (text.size() >= 2 && text.front() == '`' && text.back() == '`') {
      text = text.substr(1, text.size() - 2);
    }
    text = trim(text);
  }
  return text;
}

class Parser {
 public:
  Parser(std::string_view input, const Vocabulary& vocabulary) : input_(input), vocabulary_(vocabulary) {
    tokens_ = looks_like_latex(input) ? latex_tokens(input, [this](std::string_view name) { return is_function(name); })
                                      : tokenize(input, false);
    survey();
  }

  Parsed run() {
    if (peek().type == Type::end) fail(Fault::bad_input, "The expression is empty. Try 1 + 1, or compute_help.");
    result_.tree = expression();
    if (peek().is(",")) {
      error(peek(),
            "A comma could be a thousands separator (write 1000), a decimal point (write 1.5) or part of a list "
            "(write [a, b]).");
    }
    if (peek().type != Type::end)
      error(peek(), fmt::format("Nothing opens or uses this '{}'. Remove it.", peek().text));
    for (const std::string& name : used_symbols_) question_symbol(name);
    return std::move(result_);
  }

 private:
  // Counts one level of recursion for as long as it lives.
  struct Level {
    explicit Level(int& depth) : depth(depth) {
      if (++depth > kMaxNesting) nested_too_deeply();
    }
    ~Level() { --depth; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    int& depth;
  };

  const Token& token(size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
  const Token& peek(size_t ahead = 0) const { return token(at_ + ahead); }
  const Token& next() { return token(at_++); }
  bool accept(std::string_view sign) { return peek().is(sign) && (++at_, true); }
  bool accept_word(std::string_view word) { return peek().is_name(word) && (++at_, true); }
  [[noreturn]] void error(const Token& where, std::string_view problem) const {
    syntax_error(input_, where.at, problem);
  }

  void note(const std::string& text) {
    if (result_.notes.size() < 5 && std::ranges::count(result_.notes, text) == 0) result_.notes.push_back(text);
  }

  bool is_function(std::string_view name) const {
    const std::string own = own_name(name, false);
    return find_function(own) != nullptr || is_foreign_form(own) || (vocabulary_.is_op && vocabulary_.is_op(own));
  }

  // Finds the names that stand alone somewhere, and those that are unknown functions.
  void survey() {
    const bool solves_for_function = std::ranges::any_of(tokens_, [](const Token& t) {
      return t.type == Type::name && is_word_of(own_name(t.text, false), "dsolve rsolve");
    });
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].is("|")) ++bars_left_;
      if (tokens_[i].type != Type::name) continue;
      const bool applied = (token(i + 1).is("(") && !opens_modulus(token(i + 1))) || token(i + 1).is("[");
      const bool sought = solves_for_function && i > 0 && (token(i - 1).is(",") || token(i - 1).is("[")) && applied &&
                          token(i + 2).type == Type::name && (token(i + 3).is(")") || token(i + 3).is("]"));
      if (sought || token(i + 1).is("'")) unknown_functions_.insert(tokens_[i].text);
      if (!applied) symbols_.insert(tokens_[i].text);
    }
  }

  bool is_symbol(const std::string& name) const {
    return symbols_.contains(name) || vocabulary_.symbols.contains(name);
  }

  // A long name is one symbol, but may have been meant as a product or a function.
  void question_symbol(const std::string& name) {
    const bool plain_word = name.size() > 1 && !is_greek_name(name) && !vocabulary_.symbols.contains(name) &&
                            name.find_first_of("0123456789_'") == std::string::npos &&
                            symbol_named(name) == Expr::symbol(name) && !is_constant_name(name);
    if (!plain_word) return;
    const std::string stem = name.substr(0, name.size() - 1);
    const auto stands_alone = [this](char letter) { return is_symbol(std::string(1, letter)); };
    if (is_prefix_function(own_name(stem, false))) {
      note(fmt::format("{} was read as one symbol. For the function, write {}({}).", name, stem, name.back()));
    } else if (name.size() > 2 && is_function(name)) {
      note(fmt::format("{0} was read as a symbol. For the function, write {0}(...).", excerpt(name)));
    } else if (name.size() <= 3 && name[0] != 'd' && name != "re" && std::ranges::any_of(name, stands_alone)) {
      note(fmt::format("{} was read as one symbol. For a product, put * between its letters.", name));
    }
  }

  // Wolfram's `expr // N`.
  bool postfix_follows() const {
    const bool ends = peek(2).type == Type::end || (peek(2).type == Type::sign && is_word_of(peek(2).text, "// ) ] ,"));
    return peek().is("//") && peek(1).type == Type::name && std::isupper(peek(1).text[0]) != 0 && ends &&
           is_function(peek(1).text) && !vocabulary_.symbols.contains(peek(1).text);
  }

  Expr expression() {
    const Level level(depth_);
    Expr left = connected("or");
    if (accept("->")) return raw_call("=", {left, expression()});
    while (accept("/.")) left = raw_call("subs", {left, expression()});
    while (postfix_follows()) left = make_call((++at_, next().text), {left}, true);
    return left;
  }

  Expr connected(const std::string& word) {
    Exprs parts;
    do {
      parts.push_back(word == "or" ? connected("and") : comparison());
    } while (accept_word(word) || (word == "and" && accept("&")));
    const std::string name = parts.size() == 1 ? "" : word;
    return gathered(Kind::call, std::move(parts), name);
  }

  Expr comparison() {
    if (accept_word("not")) {
      const Level level(depth_);
      return raw_call("not", {comparison()});
    }
    const Expr first = sum();
    Expr left = modulo(first);
    const bool of_remainders = !left.same_node(first);
    if (open_bars_ == 0 && peek().is("|")) {
      take_bar();
      return raw_call("=", {raw_call("mod", {sum(), left}), 0});
    }
    Exprs links;
    while (peek().type == Type::sign && is_word_of(peek().text, "= == != < <= > >=")) {
      const bool counts =
          is_word_of(token(at_ - 1).text, "n k m") && peek(1).type == Type::number && !is_word_of(peek(1).text, "0 1");
      if (peek().is("!=") && !peek().spaced && (token(at_ - 1).type == Type::number || counts)) {
        note("'!=' was read as 'is not equal to'. For a factorial, put a space after '!'.");
      }
      const std::string head = next().text;
      Expr right = sum();
      if (of_remainders || !is_word_of(head, "= == !=")) right = modulo(right);
      links.push_back(raw_call(head == "==" ? "=" : head, {left, right}));
      left = right;
    }
    if (const auto m = links.empty() ? std::nullopt : modulus()) {
      note("a = b mod m was read as a congruence. For the remainder, write a = mod(b, m).");
      for (Expr& link : links)
        link = raw_call(link.name(), {raw_call("mod", {Expr::raw(Kind::add, {link[0], negated(link[1])}), *m}), 0});
    }
    return links.empty() ? left : links.size() == 1 ? links[0] : raw_call("and", links);
  }

  static bool opens_modulus(const Token& t) { return t.is("(") && (&t)[1].is_name("mod") && !(&t)[2].is("("); }

  // The word `mod` applies to all that stands before it, as on paper. `%` binds like `*`.
  std::optional<Expr> modulus() {
    const bool bracketed = opens_modulus(peek());
    if (!bracketed && !peek().is_name("mod")) return std::nullopt;
    at_ += bracketed ? 2 : 1;
    const bool grouped = bracketed || peek().is("(");
    const Expr m = sum();
    if (!grouped && (m.is(Kind::add) || m.is(Kind::mul))) note("All that follows 'mod' was read as the modulus.");
    if (peek().is_name("mod") || (bracketed && !accept(")")))
      error(peek(), "It is not clear what each 'mod' applies to. Write mod(a, m).");
    return m;
  }

  Expr modulo(const Expr& value) {
    const auto m = modulus();

    return m ? raw_call("mod", {value, *m}) : value;
  }

  Expr sum() {
    Exprs terms = {product()};
    while (peek().is("+") || peek().is("-")) {
      const bool between_numbers = token(at_ - 1).type == Type::number && peek(1).type == Type::number;
      if (in_list_ && between_numbers && peek().is("-") && peek().spaced && !peek(1).spaced && !terms[0].has_symbols())
        error(peek(), "This could be a difference or a second entry. Add a space after '-', or a comma before it.");
      terms.push_back(next().is("-") ? negated(product()) : product());
    }
    return gathered(Kind::add, std::move(terms));
  }

  bool starts_operand(const Token& t) const {
    if (t.type == Type::name) return !is_word_of(t.text, "and or not mod of");
    if (t.is("|")) return open_bars_ == 0 && bars_left_ % 2 == 0;
    if (opens_modulus(t)) return false;
    return t.type == Type::number || t.is("(") || t.is("[") || t.is("{") || t.is("√") || t.is("∛");
  }

  Expr product() {
    Exprs factors = {signed_power()};
    for (bool divided = false;;) {
      const Token& sign = peek();
      if (sign.is("*") && token(at_ - 1).is("}") && peek(1).is("{") && peek(2).is("{"))
        note("* was read as the matrix product, not entry by entry as in Wolfram Language.");
      if (accept("*") || accept("@") || accept(".") || accept_word("of")) {
        factors.push_back(signed_power());
      } else if (accept("/")) {
        factors.push_back(raw_power(signed_power(), -1));
      } else if (accept("%") || (!postfix_follows() && accept("//"))) {
        const Expr left = gathered(Kind::mul, std::move(factors));
        const Expr right = signed_power();
        factors = {sign.is("//") ? raw_call("floor", {Expr::raw(Kind::mul, {left, raw_power(right, -1)})})
                                 : raw_call("mod", {left, right})};
      } else if (starts_operand(sign)) {
        factors.push_back(juxtaposed(factors.back(), divided));
      } else {
        return gathered(Kind::mul, std::move(factors));
      }
      divided = sign.is("/");
    }
  }

  Expr juxtaposed(const Expr& left, bool divided) {
    const Token& first = peek();
    const Token& before = token(at_ - 1);
    if (first.type == Type::number && before.type == Type::number) {
      error(first, "Two numbers stand side by side. Put an operator or a comma between them, or join them.");
    }
    if (first.is("[") && !first.spaced && before.type != Type::number && !before.is(")")) {
      error(first, "There is no indexing. For a product, write *.");
    }
    if (before.type == Type::number && first.is_name("x10") && peek(1).is("^"))
      error(first, "For a power of ten, write 3*10^8 or 3e8.");
    if (before.is("°") && (first.is_name("C") || first.is_name("F"))) error(first, "There are no units. Leave it out.");
    if (first.type == Type::name && first.spaced && is_word_of(first.text, kWords) &&
        (first.text[0] != 'd' || peek(1).type == Type::end)) {
      error(first, "Words are not read. Write a call, such as integrate(f, x, 0, 1); compute_help lists them.");
    }
    if (divided) note("a/b c was read as (a/b)*c. For the other reading, write a/(b*c).");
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

  Expr signed_power() {
    if (!peek().is("-") && !peek().is("+")) return power();
    const Level level(depth_);
    return next().is("-") ? negated(signed_power()) : signed_power();
  }

  Expr power() {
    Expr base = with_suffixes(primary());
    if (!accept("^")) return base;
    const Level level(depth_);
    return raw_power(base, signed_power());
  }

  Expr with_suffixes(Expr e) {
    for (;;) {
      const bool signed_operand = peek().spaced && (peek(1).is("-") || peek(1).is("+"));
      if (accept("!")) {
        e = raw_call(!peek().spaced && accept("!") ? "double_factorial" : "factorial", {e});
      } else if (peek().is(".") && peek(1).type == Type::name && !peek(1).spaced && is_member(peek(1).text, peek(2))) {
        e = member(e);
      } else if (accept("°") || (token(at_ - 1).type == Type::number && accept_word("deg"))) {
        e = Expr::raw(Kind::mul, {e, Expr::symbol("pi"), rational(1, 180)});
      } else if (peek().is("%") && (!starts_operand(peek(1)) || sticks_to_number()) && !signed_operand) {
        ++at_;
        e = Expr::raw(Kind::mul, {e, rational(1, 100)});
      } else {
        return e;
      }
    }
  }

  // As in "50% x".
  bool sticks_to_number() const {
    return token(at_ - 1).type == Type::number && !peek().spaced && peek(1).spaced && peek(1).type != Type::number;
  }

  // Python's A.T, z.real and f.diff(x). Any other A.B is Wolfram's product.
  bool is_member(const std::string& name, const Token& after) const {
    return after.is("(") ? name.size() > 1 && is_function(name)
                         : is_word_of(name, "T H real imag shape") && !vocabulary_.symbols.contains(name);
  }

  Expr member(const Expr& owner) {
    ++at_;
    if (is_word_of(peek().text, "H shape")) error(peek(), "This attribute is not read. For a product, write *.");
    const std::string name = next().text;
    if (!peek().is("(")) return raw_call(name == "T" ? "transpose" : name == "real" ? "re" : "im", {owner});
    const std::string own = own_name(name, false);
    Exprs args = bracketed(own);
    args.insert(args.begin(), owner);
    return make_call(name, std::move(args), false);
  }

  // The digits after 0.1 in 0.1\overline{6}, or after 0. in 0.(3).
  Expr with_repeating_digits(const Token& literal) {
    const Expr value = number(literal);
    const size_t point = literal.text.find('.');
    const size_t open = peek().is_name("conj") ? 1 : 0;
    const bool braced = peek(open).is("(") && peek(open + 2).is(")");
    const std::string& block = peek(braced ? open + 1 : open).text;
    if (point == std::string::npos || (open == 0 && (point + 1 < literal.text.size() || !braced)) || block.empty() ||
        block.find_first_not_of("0123456789") != std::string::npos || literal.text.find('e') != std::string::npos ||
        !value.is_number()) {
      return value;
    }
    at_ += open + (braced ? 3 : 1);
    const auto places = static_cast<long>(literal.text.size() - point - 1);
    return value + Expr(Integer(block, 10)) / (pow(10, std::ssize(block)) - 1) / pow(10, places);
  }

  void take_bar() {
    ++at_;
    --bars_left_;
  }

  Expr primary() {
    const Token& first = peek();
    if (first.type == Type::number) return with_repeating_digits(next());
    if (first.type == Type::text) return Expr::text(next().text);
    if (first.type == Type::name && !is_word_of(first.text, "and or")) return named();
    if (first.is("(") || first.is("[") || first.is("{")) {
      Exprs items = bracketed("");
      const bool grouping = first.is("(") && items.size() == 1 && !token(at_ - 2).is(",");
      return grouping ? items[0] : raw_call("list", std::move(items));
    }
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

  Expr number(const Token& literal) {
    const std::string& text = literal.text;
    Integer digits;
    if (text.size() > 2 && (text[1] == 'x' || text[1] == 'b')) {
      if (digits.set_str(text, 0) != 0) error(literal, "This is not a hexadecimal or binary number.");
      return digits;
    }
    if (text.size() == 3 && text[0] == '0' && text[1] != '.' && text[1] != 'e' && at_ >= 3 && !literal.spaced &&
        token(at_ - 2).is(",") && token(at_ - 3).type == Type::number) {
      error(literal, "This comma could be a thousands separator (remove it) or separate two numbers (add a space).");
    }
    const size_t mark = std::min(text.find('e'), text.size());
    const size_t point = std::min(text.find('.'), mark);
    const std::string fraction = point < mark ? text.substr(point + 1, mark - point - 1) : "";
    digits.set_str(text.substr(0, point) + fraction, 10);
    const bool is_rounded = vocabulary_.rounded_to > 0 && !(at_ > 1 && token(at_ - 2).is("^")) &&
                            std::ssize(digits.get_str()) >= vocabulary_.rounded_to;
    if (point == text.size() && !is_rounded) return digits;
    const long exponent = mark < text.size() ? std::strtol(text.c_str() + mark + 1, nullptr, 10) : 0;
    if (exponent > kLargestExponent || exponent < -kLargestExponent)
      fail(Fault::too_large, "An exponent after 'e' is at most a million.");
    const Expr unit = pow(10, exponent - static_cast<long>(fraction.size()));
    if (is_rounded) return Expr::decimal(digits * unit.value(), unit.value() / 2, std::ssize(digits.get_str()));
    result_.has_decimals = true;
    return Expr(digits) * unit;
  }

  // The items up to the closing bracket. `op` says which `name=` are named arguments.
  Exprs bracketed(const std::string& op) {
    const Token& open = next();
    const std::string close = open.is("(") ? ")" : open.is("[") ? "]" : "}";
    const int outer_bars = std::exchange(open_bars_, 0);
    const bool outer_list = std::exchange(in_list_, open.is("[") && op.empty());
    Exprs items;
    while (!accept(close)) {
      if (peek().type == Type::end) error(open, fmt::format("This '{}' is never closed. Add '{}'.", open.text, close));
      if (!items.empty() && !accept(","))
        error(peek(), fmt::format("Expected ',' or '{}' here, to match '{}'.", close, open.text));
      if (!items.empty() && peek().is(close)) continue;

      const bool assigns = !op.empty() && peek().type == Type::name && (peek(1).is("=") || peek(1).is("->"));
      const std::string key = assigns ? own_parameter_name(op, peek().text, items) : "";
      if (assigns && vocabulary_.is_parameter && vocabulary_.is_parameter(op, key) &&
          !(items.empty() && key.size() == 1)) {
        at_ += 2;
        items.push_back(raw_call(":=", {Expr::text(key), expression()}));
      } else {
        items.push_back(expression());
      }
    }
    open_bars_ = outer_bars;
    in_list_ = outer_list;
    return items;
  }

  // The argument of `sin 2x` or `cos 2pi/3`: factors side by side, up to the next function.
  Expr bare_argument(bool is_angle) {
    const Level level(depth_);
    const size_t start = at_;
    const bool laid_out = peek().implied;
    Exprs factors = {signed_power()};
    const auto goes_on = [&](const Token& t) {
      return starts_operand(t) && (t.type == Type::name ? !is_prefix_function(own_name(t.text, false))
                                                        : !laid_out || (is_angle && !t.implied));
    };
    while (goes_on(peek())) factors.push_back(juxtaposed(factors.back(), false));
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

  Expr prefix_function(const Token& head, std::string name) {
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

  Expr named() {
    const Token& head = next();
    std::string name = head.text;
    while (accept("'")) name += '\'';
    const bool unknown_function =
        unknown_functions_.contains(head.text) && (name != head.text || !is_function(name) || name.size() == 1);
    const bool square = peek().is("[") && !peek().spaced && !token(at_ + 1).is("]");
    const std::string own = unknown_function ? name : own_name(name, square);
    if (!square && is_prefix_function(own) && !vocabulary_.symbols.contains(name))
      return prefix_function(head, name.find('.') == std::string::npos ? own : name);
    if (!square && (!peek().is("(") || opens_modulus(peek()))) {
      used_symbols_.insert(name);
      return symbol_named(name);
    }
    const bool is_value = is_symbol(name) || is_constant_name(symbol_named(name).name());
    if (!square && !unknown_function && is_value) {
      if (!is_function(name) || name.size() == 1) return symbol_named(name);
      if (is_greek_name(name))
        note(fmt::format("{0}(...) was read as the function. For a product, write {0}*(...).", name));
    }
    if (square && !unknown_function && !is_function(own) && is_value)
      error(peek(), "There is no indexing. For a product, write *.");
    return unknown_function ? raw_call(name, bracketed(own)) : make_call(name, bracketed(own), square);
  }

  std::string_view input_;
  const Vocabulary& vocabulary_;
  Tokens tokens_;
  std::set<std::string> symbols_;
  std::set<std::string> used_symbols_;  // Those that are in the tree.
  std::set<std::string> unknown_functions_;
  size_t at_ = 0;
  int depth_ = 0;
  int open_bars_ = 0;
  bool in_list_ = false;
  long bars_left_ = 0;
  Parsed result_;
};

}  // namespace

Parsed parse(std::string_view input, const Vocabulary& vocabulary) {
  if (input.size() > kMaxInputBytes) fail(Fault::too_large, "An expression is at most 8 MiB.");
  return Parser(unwrapped(input), vocabulary).run();
}

}  // namespace reckon
