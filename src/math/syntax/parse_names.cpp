// What a name is depends on all the places where it stands: x(x + 1) is a product, and f(x + 1) is not.
#include "base/scoped.h"
#include "base/text.h"
#include "math/syntax/parser.h"
#include "math/syntax/spellings.h"
#include "math/syntax/unit_words.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr size_t kMostReadingNotes = 5;
constexpr size_t kLongestRunOfLetters = 3;  // A longer name is likelier a word than a product.

bool is_differential_name(const Token& t) {
  return t.type == Token::Type::name && t.text.size() > 1 && t.text[0] == 'd' && !is_greek_name(t.text) &&
         is_letter_name(t.text.substr(1));
}

bool is_capitalised(std::string_view name) { return name[0] >= 'A' && name[0] <= 'Z'; }
bool is_of_numpy(std::string_view name) { return name.starts_with("np.") || name.starts_with("numpy."); }

// The x of x > 0, 0 < x and 0 < x < 1.
std::optional<Expr> name_bounded_by(const Expr& range) {
  const auto is_bound = [](const Expr& e) { return e.is_among("< <= > >= !=") && e.size() == 2; };
  const bool is_chain = range.is_call("and") && range.size() == 2 && is_bound(range[0]) && is_bound(range[1]) &&
                        range[0][1] == range[1][0];
  if (!is_chain && !is_bound(range)) return std::nullopt;
  const Expr& name = is_chain ? range[0][1] : range[range[0].is(Kind::symbol) ? 0 : 1];
  return name.is(Kind::symbol) ? std::optional(name) : std::nullopt;
}

// Of forall(x, y, claim), forall(x > 0, claim) and forall(x, x > 0, claim). Other arguments stay as they are.
Exprs as_names_and_claim(const std::string& quantifier, const Exprs& args) {
  if (args.size() < 2 || (args.size() == 2 && !name_bounded_by(args[0]))) return args;
  Exprs names;
  Exprs ranges;
  bool has_bare_name = false;
  for (const Expr& part : Exprs(args.begin(), args.end() - 1)) {
    if (part.is_call(":=")) return args;
    if (part.is(Kind::symbol) || part.is_list()) {
      std::ranges::copy(part.is_list() ? part.args() : Exprs{part}, std::back_inserter(names));
      has_bare_name = true;
      continue;
    }
    ranges.push_back(part);
    if (has_bare_name && std::ranges::any_of(names, [&part](const Expr& x) { return contains(part, x); })) continue;
    const std::optional<Expr> name = has_bare_name ? std::nullopt : name_bounded_by(part);  // x, y > 0 may bound both.
    if (!name) return args;
    if (std::ranges::count(names, *name) == 0) names.push_back(*name);
  }
  Expr claim = args.back();
  if (!ranges.empty()) {
    const Expr range = ranges.size() == 1 ? ranges[0] : raw_call("and", ranges);
    claim = raw_call(quantifier == "forall" ? "implies" : "and", {range, claim});
  }
  return {names.size() == 1 ? names[0] : raw_call("list", names), claim};
}

}  // namespace

void Parser::note(const std::string& text) {
  if (result_.notes.size() < kMostReadingNotes && std::ranges::count(result_.notes, text) == 0)
    result_.notes.push_back(text);
}

// The grammar finds the brackets that do not match.
void Parser::match_brackets() {
  past_.resize(tokens_.size());
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    const Token& t = tokens_[i];
    past_[i] = std::min(i + 1, tokens_.size() - 1);
    if (t.is("(") || t.is("[") || t.is("{")) open.push_back(i);
    if (open.empty() || !(t.is(")") || t.is("]") || t.is("}"))) continue;
    past_[open.back()] = i + 1;
    open.pop_back();
  }
  for (const size_t unclosed : open) past_[unclosed] = tokens_.size() - 1;
}

bool Parser::is_function(std::string_view name) const { return names_function(name, vocabulary_); }

void Parser::survey() {
  const bool solves_for_function = std::ranges::any_of(tokens_, [](const Token& t) {
    return t.type == Type::name && is_word_of(own_name(t.text, false), "dsolve dsolve_series ndsolve rsolve");
  });
  bool is_in_pattern = false;
  for (const Token& t : tokens_) {
    if (t.is("|")) ++bars_left_;
    if (t.type != Type::name) continue;
    has_sets_ |= is_word_of(t.text, "for len union intersection");
    if (is_word_of(t.text, "for in")) {
      is_in_pattern = t.text == "for";
    } else if (is_in_pattern) {
      locals_.insert(t.text);
    }
  }
  for (size_t i = 0; i < tokens_.size(); ++i) {
    if (tokens_[i].type == Type::name) survey_name(i, solves_for_function);
  }
  has_sets_ &= !is_wolfram_;
  survey_slopes(solves_for_function);
}

void Parser::survey_name(size_t at, bool solves_for_function) {
  const std::string& name = tokens_[at].text;
  const bool is_square = token(at + 1).is("[");
  const bool is_applied =
      (token(at + 1).is("(") && !token(at + 1).implied && !opens_modulus(token(at + 1))) || is_square;
  const bool is_of_one_name = is_applied && token(at + 2).type == Type::name && past_brackets(at + 1) == at + 4;
  const bool is_sought =
      solves_for_function && at > 0 && (token(at - 1).is(",") || token(at - 1).is("[")) && is_of_one_name;
  const bool is_usual = is_of_one_name && !is_square && is_word_of(name, "f g h y") &&
                        is_word_of(token(at + 2).text, "x t") && !has_value(name);
  if (is_sought || is_usual || token(at + 1).is("'")) unknown_functions_.insert(name);
  if (!is_applied) symbols_.insert(name);
  is_wolfram_ |= is_square && is_capitalised(name) && !has_value(name) && (name.size() > 1 || is_function(name));
}

// dy/dx is a derivative, unless dy or dx is also a quantity of its own.
void Parser::survey_slopes(bool solves_for_function) {
  Names elsewhere;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    if (!is_differential_name(tokens_[i])) continue;
    const bool is_above = token(i + 1).is("/") && is_differential_name(token(i + 2));
    const bool is_below = i > 1 && token(i - 1).is("/") && token(i - 2).type == Type::name;
    const std::string& name = tokens_[i].text;
    const bool is_inverted = is_below && solves_for_function && unknown_functions_.contains(name.substr(1));
    const bool is_given = has_value(name) || vocabulary_.symbols.contains(name);
    ((is_above || is_below) && !is_inverted && !is_given ? differentials_ : elsewhere).insert(name);
  }
  std::erase_if(differentials_, [&elsewhere](const std::string& name) { return elsewhere.contains(name); });
  for (size_t i = 0; i + 2 < tokens_.size() && !differentials_.empty(); ++i) {
    if (differentials_.contains(tokens_[i].text) && token(i + 1).is("/") && differentials_.contains(token(i + 2).text))
      unknown_functions_.insert(tokens_[i].text.substr(1));
  }
}

// dy/dx, d^2y/dx^2 and d/dx(...).
std::optional<Expr> Parser::slope() {
  constexpr size_t kPowerTokens = 2;
  const bool is_higher =
      peek().is_name("d") && peek(1).is("^") && peek(2).type == Type::number && peek(2).text.size() == 1;
  const bool is_apart = is_higher && peek(3).type == Type::name;
  const size_t bar = 1 + (is_higher ? kPowerTokens : 0) + (is_apart ? 1 : 0);
  if (!peek(bar).is("/") || peek(bar + 1).type != Type::name || !differentials_.contains(peek(bar + 1).text)) {
    const bool is_operator = (peek().is_name("d") && peek(bar).is("/") && is_differential_name(peek(bar + 1)) &&
                              !has_value("d") && !has_value(peek(bar + 1).text));
    if (!is_operator || is_apart) return std::nullopt;
  }
  if (!peek().is_name("d") && !differentials_.contains(peek().text)) return std::nullopt;
  if (is_higher && !(peek(bar + 2).is("^") && peek(bar + 3).text == peek(2).text)) return std::nullopt;
  const std::string function = is_apart ? peek(3).text : peek().text.substr(1);
  const size_t length = bar + 2 + (is_higher ? kPowerTokens : 0);
  if (function.empty() && !starts_operand(peek(length))) return std::nullopt;
  const Expr variable = Expr::symbol(peek(bar + 1).text.substr(1));
  const int order = is_higher ? peek(2).text[0] - '0' : 1;
  at_ += length;
  if (!function.empty()) return construct::make(construct::kSlope, {Expr::symbol(function), variable, order});
  const bool is_bracketed = peek().is("(") || peek().is("[");
  const Level level(depth_);
  Expr operand = power();
  if (operand.is_list() && operand.size() == 1) operand = operand[0];
  if (!is_bracketed && (starts_operand(peek()) || (peek().type == Type::sign && is_word_of(peek().text, "+ - * /"))))
    error(peek(), "The derivative could end here or go on. Put brackets around what it applies to.");
  // In the derivative of an equation, y is a function of the variable.
  const Expr y = Expr::symbol("y");
  if (is_relation(operand) && variable != y && !has_value("y") && contains(operand, y))
    error(peek(), "For an implicit derivative, write y as y(x). For a partial one, write diff(..., x).");
  return raw_call("diff", {operand, variable, order});
}

bool Parser::may_be_list(const Expr& e) const {
  return any_part(e, [this](const Expr& part) {
    if (part.is(Kind::symbol)) return has_value(part.name());
    return part.is(Kind::call) && find_function(part) == nullptr && !construct::is_indexed(part) &&
           !is_letter_name(part.name());
  });
}

// A long name is one symbol, but may have been meant as a product or a function.
void Parser::question_symbol(const std::string& name) {
  const bool plain_word = name.size() > 1 && !is_greek_name(name) && !vocabulary_.symbols.contains(name) &&
                          !has_value(name) && !functions_.contains(name) &&
                          name.find_first_of("0123456789_'") == std::string::npos &&
                          symbol_named(name) == Expr::symbol(name) && !is_constant_name(name);
  const auto is_bound_j = [](const Token& t) { return t.is(",") && (&t)[1].is_name("j"); };
  if (name == "j" && !has_value(name) && !vocabulary_.symbols.contains(name) &&
      input_.find('_') == std::string_view::npos && std::ranges::none_of(tokens_, is_bound_j))
    note("j was read as a symbol. For the imaginary unit, write i or 1j.");
  if (!plain_word) return;
  const std::string stem = name.substr(0, name.size() - 1);
  const auto stands_alone = [this](char letter) { return is_symbol(std::string(1, letter)); };
  const auto is_defined = [this](char letter) { return has_value(std::string(1, letter)); };
  const bool is_claim = std::ranges::any_of(tokens_, [](const Token& t) { return t.is_name("verify"); });
  const auto is_of_equation = [this](char letter) { return unknown_functions_.contains(std::string(1, letter)); };
  if (name.size() <= kLongestRunOfLetters && name[0] != 'd' && !is_function(name) && !is_word_of(name, "re im") &&
      !unknown_functions_.contains(name) &&
      (std::ranges::all_of(name, is_defined) || (name.size() == 2 && is_of_equation(name[1])) ||
       (is_claim && std::ranges::all_of(name, stands_alone))))
    fail(Fault::bad_input,
         R"({0} could be one symbol or a product. Put * between its letters, or add "{0} real" to 'assume'.)", name);
  if (is_prefix_function(own_name(stem, false))) {
    note(fmt::format("{} was read as one symbol. For the function, write {}({}).", name, stem, name.back()));
  } else if (name.size() > 2 && is_function(name)) {
    note(fmt::format("{0} was read as a symbol. For the function, write {0}(...).", excerpt(name)));
  } else if (name.size() <= kLongestRunOfLetters && name[0] != 'd' && name != "re" &&
             std::ranges::any_of(name, stands_alone)) {
    note(fmt::format("{} was read as one symbol. For a product, put * between its letters.", name));
  }
}

Expr Parser::named() {
  if (has_units_ && is_unit_token(peek())) return Expr::symbol(next().text);
  if (std::optional<Expr> derivative = peek().text[0] == 'd' ? slope() : std::nullopt) return *derivative;
  const Token& head = next();
  std::string name = head.text;
  while (accept("'")) name += '\'';
  if (name != head.text && !is_letter_name(name) && is_function(head.text) && !functions_.contains(head.text) &&
      !has_value(head.text))
    error(head, fmt::format("Write diff({}(x), x), and subs for its value at a point.", head.text));
  const bool is_square = peek().is("[") && !peek().spaced && (!peek(1).is("]") || name.ends_with("Distribution"));
  const bool is_round = peek().is("(") && !opens_modulus(peek());
  if (name.size() > 1 && name.ends_with('_') && (is_round || peek().is("{"))) {
    const bool is_braced = peek().is("{");
    const Exprs indices = bracketed("");
    const bool is_word = is_braced && indices.size() == 1 &&
                         (indices[0].is(Kind::symbol) || (indices[0].is_integer() && indices[0].value() >= 0));
    return is_word ? Expr::symbol(name + token(at_ - 2).text) : raw_call(name, indices);
  }
  if (functions_.contains(head.text) && (is_square || is_round))
    return raw_call(construct::kDefinedMark + name, bracketed(""));
  const bool is_unknown =
      unknown_functions_.contains(head.text) && (name != head.text || !is_function(name) || name.size() == 1);
  if (is_unknown && (is_square || (is_round && !peek().implied))) return raw_call(name, bracketed(""));
  if (is_square) return before_square_bracket(name);
  const bool is_taken = vocabulary_.symbols.contains(name) || has_value(name) || functions_.contains(name);
  if (const std::string own = is_unknown ? name : own_name(name, false); is_prefix_function(own) && !is_taken)
    return is_round && !peek().implied ? applied(name, false) : prefix_function(head, own);
  // A letter before a fraction or a root is a factor.
  if (peek().implied && is_letter_name(name)) return plain_name(name);
  return is_round ? before_round_bracket(head, name) : plain_name(name);
}

// f^-1(x), f^2(x) and y^(3) could each be a power, or an inverse, an iterate or a derivative.
void Parser::refuse_power_of_function(const std::string& name) const {
  if (!peek().is("^") || has_value(name)) return;
  const bool is_function_name = functions_.contains(name) || unknown_functions_.contains(name);
  const bool is_order = peek(1).is("(") && input_[peek(1).at] == '(' && peek(2).type == Type::number && peek(3).is(")");
  const size_t after = past_brackets(at_ + (peek(1).is("-") ? 2 : 1));
  const bool is_applied = token(after).is("(") && !token(after).spaced && !token(after).implied;
  if (is_function_name ? is_order || (is_applied && (functions_.contains(name) || past_brackets(after) == after + 3))
                       : is_applied && is_word_of(name, "f g") && past_brackets(after) == after + 3)
    error(
        peek(),
        fmt::format(
            "Write {0}(x)^2 for a power, diff({0}(x), x, 2) for a derivative, or solve({0}(t) = x, t) for the inverse.",
            name));
}

Expr Parser::plain_name(const std::string& name) {
  refuse_power_of_function(name);
  used_symbols_.insert(name);
  return has_value(name) || functions_.contains(name) ? Expr::symbol(name) : symbol_named(name);
}

// A call of Wolfram's, or a name that with_suffixes() goes on to index.
Expr Parser::before_square_bracket(const std::string& name) {
  const bool is_known = (name.size() > 1 || is_capitalised(name)) && is_function(own_name(name, true));
  const bool is_call = is_known || (is_wolfram_ && !is_symbol(name));
  if (!has_value(name) && is_call) return applied(name, true);
  return indexed(plain_name(name));
}

// A call, or a factor.
Expr Parser::before_round_bracket(const Token& head, const std::string& name) {
  if (!is_symbol(name) && !has_value(name) && !is_constant_name(symbol_named(name).name())) return applied(name, false);
  const bool is_known = is_function(name);
  bool has_several = false;
  for (size_t i = at_ + 1; i + 1 < past_brackets(at_); i = past_brackets(i))
    has_several |= token(i).is(",") || token(i).is_name("for");
  if (is_known && (has_several || (name.size() > 1 && !(has_value(name) && is_greek_name(name))))) {
    if (is_greek_name(name) && !has_several)
      note(fmt::format("{0}(...) was read as the function. For a product, write {0}*(...).", name));
    return applied(name, false);
  }
  const bool is_of_number = peek(1).type == Type::number && peek(2).is(")");
  if (has_value(name) && (has_several || (locals_.contains(name) && is_of_number))) {
    error(head,
          fmt::format(
              "{0} is a value, not a function. Write {0}*(...) for a product, or subs({0}, x, ...) to put a value in.",
              name));
  }
  if (values_.contains(name) && !locals_.contains(name)) result_.habits.before_brackets.insert(name);
  if (is_known && values_.contains(name)) note(fmt::format("{0} is defined, so {0}(...) was read as a product.", name));
  return has_value(name) ? Expr::symbol(name) : symbol_named(name);
}

Expr Parser::applied(const std::string& name, bool square) {
  if (is_always_refused(name, square)) return make_call(name, {}, square);  // Its arguments may not be ours to read.
  const std::string own = own_name(name, square);
  result_.habits.has_arrays |= (square && is_capitalised(name)) || is_of_numpy(name);
  result_.habits.has_matrices |= lower_case(name).ends_with("matrix") && !square;
  const Scoped array(in_array_, in_array_ || is_of_numpy(name));
  const Scoped claim(in_claim_, is_word_of(own, "verify forall exists"));
  if (is_word_of(name, "list tuple") && !square) {
    const Exprs args = bracketed("");
    const Expr item = Expr::symbol("item");
    if (args.size() != 1) return raw_call("list", args);
    return construct::make(construct::kComprehension, {item, construct::make(construct::kLoop, {item, args[0]})});
  }
  if (is_word_of(own, "log round pmt pv fv nper rate npv irr"))
    refuse_grouped_digits(at_, is_word_of(own, "log round") && !square);
  const Token& head = token(at_ - 1);
  const Exprs args = bracketed(own);
  if (own == "convert") return conversion(args);
  if (own == "conj" && input_.substr(head.at).starts_with('\\')) refuse_bar_over_real(head, args);
  return make_call(name, is_word_of(own, "forall exists") ? as_names_and_claim(own, args) : args, square);
}

}  // namespace reckon
