// Programs: definitions and then a result, with a semicolon or a line break after each definition.
#include "base/text.h"
#include "math/syntax/parser.h"

namespace reckon {
namespace {

constexpr std::string_view kJoiningWords = "and or xor implies iff else in mod of";
constexpr std::string_view kComprehensionAdvice =
    "A program has no loops, and a name keeps its one value. Write a comprehension, such as sum(k^2 for k in "
    "range(10)), or a recursion, such as a(0) = 1; a(n) = 2*a(n - 1); a(10). For other code, use sage_exec.";

bool may_end_expression(const Token& t) {
  if (t.type == Token::Type::sign) return is_word_of(t.text, ") ] } ! % ' | °");
  return t.type != Token::Type::name || !(is_word_of(t.text, kJoiningWords) || is_word_of(t.text, "if not"));
}

// "- x" carries on the line before it, and "-x" does not.
bool may_start_statement(const Token& t, const Token& after) {
  if (t.type == Token::Type::sign) return is_word_of(t.text, "( [ { | √ ∛") || (t.is("-") && !after.spaced);
  if (t.is_name("mod")) return after.is("(");
  return t.type != Token::Type::end && (t.type != Token::Type::name || !is_word_of(t.text, kJoiningWords));
}

}  // namespace

Parser::Parser(std::string_view input, Tokens tokens, const Vocabulary& vocabulary, bool has_units)
    : input_(input),
      vocabulary_(vocabulary),
      tokens_(std::move(tokens)),
      values_(vocabulary.values),
      functions_(vocabulary.functions),
      has_units_(has_units) {
  match_brackets();
  split_statements();
  drop_declarations();
  join_defined_bars();
  survey_definitions();
  read_borrowed_signs();
  name_distributions();
  if (has_units_) {
    refuse_claims_with_units();
    tell_units_from_values();
  }
  survey();
}

Parsed Parser::run() {
  if (peek().type == Type::end) fail(Fault::bad_input, "The expression is empty. Try 1 + 1, or compute_help.");
  result_.habits.has_bars = input_.find('|') != std::string_view::npos || input_.find("vert") != std::string_view::npos;
  result_.habits.has_decimals = has_units_;  // Nobody wants 127/50 cm.
  result_.tree = program();
  for (const std::string& name : used_symbols_) question_symbol(name);
  return std::move(result_);
}

// SymPy's x, y = symbols("x y") says nothing here, where each free name is a symbol.
void Parser::drop_declarations() {
  for (size_t start = 0; token(start).type != Type::end;) {
    size_t end = start;
    while (token(end).type != Type::end && !token(end).is(";")) end = past_brackets(end);
    const size_t sign = sign_of_definition(start);
    const size_t call = sign == 0 ? start : sign + 1;
    const std::string& name = token(call).text;
    const bool declares = token(end).is(";") && end == call + 4 && token(call + 2).type == Type::text &&
                          is_word_of(name.substr(name.rfind('.') + 1), "symbols Symbol var");
    std::string own;
    for (size_t i = start; i < sign; ++i) own += token(i).is(",") ? "" : token(i).text;
    std::string declared = token(call + 2).text;
    std::erase_if(declared, [](char c) { return c == ' ' || c == ','; });
    if (!declares || (sign != 0 && own != declared)) {
      start = past_brackets(end);
      continue;
    }
    tokens_.erase(tokens_.begin() + static_cast<long>(start), tokens_.begin() + static_cast<long>(end) + 1);
    match_brackets();
  }
}

// A bar is part of the name where \bar{x} is defined.
void Parser::join_defined_bars() {
  const auto is_barred = [this](size_t i) {
    return token(i).is_name("conj") && input_[token(i).at] == '\\' && token(i + 2).type == Type::name &&
           past_brackets(i + 1) == i + 4;
  };
  Names defined;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    if (is_barred(i) && (i == 0 || token(i - 1).is(";")) && sign_of_definition(i) != 0)
      defined.insert(token(i + 2).text);
  }
  if (defined.empty()) return;
  Tokens joined;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    joined.push_back(tokens_[i]);
    if (!is_barred(i) || !defined.contains(token(i + 2).text)) continue;
    joined.back().text = token(i + 2).text + "_bar";
    i += 3;
  }
  tokens_ = std::move(joined);
  match_brackets();
}

// Leaves one semicolon between statements, and none before or after them.
void Parser::split_statements() {
  const auto may_split = [](const Token& t) { return t.starts_line || t.is(";"); };
  if (std::ranges::none_of(tokens_, may_split)) return;
  Tokens split;
  bool is_pending = false;
  bool has_defined = false;  // In the statement at hand.
  for (size_t i = 0; tokens_[i].type != Type::end; i = past_brackets(i)) {
    const Token& t = tokens_[i];
    const bool goes_on_with_if = t.is_name("if") && !split.empty() && input_.find(':') == std::string_view::npos;
    is_pending |= t.is(";") || (t.starts_line && i > 0 && may_end_expression(token(i - 1)) &&
                                may_start_statement(t, token(i + 1)) && !goes_on_with_if);
    const bool parts_definitions = has_defined && t.is(",") && token(i + 1).type == Type::name && token(i + 2).is("=");
    is_pending |= parts_definitions;
    has_defined = !is_pending && (has_defined || t.is("=") || t.is(":="));
    if (t.is(";") || parts_definitions) continue;
    if (std::exchange(is_pending, false) && !split.empty()) split.push_back({Type::sign, ";", t.at});
    split.insert(split.end(), &t, &token(past_brackets(i)));
  }
  split.push_back(tokens_.back());
  tokens_ = std::move(split);
  match_brackets();
}

// The index of its = or :=, or 0 if the statement is no definition.
size_t Parser::sign_of_definition(size_t start) const {
  size_t at = past_brackets(start);
  if (token(start).type == Type::name && (token(at).is("(") || token(at).is("[") || token(at).is("{"))) {
    at = past_brackets(at);
  } else if (token(start).type != Type::name && !token(start).is("[") && !token(start).is("(")) {
    return 0;
  }
  while (token(at).is(",") && token(at + 1).type == Type::name) at += 2;
  if (!token(at).is("=") && !token(at).is(":=")) return 0;
  for (size_t end = at; token(end).type != Type::end; end = past_brackets(end)) {
    if (token(end).is(";")) return at;
  }
  return 0;
}

void Parser::survey_definitions() {
  for (size_t start = 0; token(start).type != Type::end; start = past_brackets(start)) {
    const size_t sign = start == 0 || token(start - 1).is(";") ? sign_of_definition(start) : 0;
    if (sign == 0) continue;
    const bool is_function = token(start).type == Type::name && sign > start + 1 && !token(start + 1).is(",");
    if (is_function && !token(start).text.ends_with('_')) functions_.insert(token(start).text);
    for (size_t i = is_function ? start + 1 : start; i < sign; ++i) {
      std::string& name = tokens_[i].text;
      if (tokens_[i].type != Type::name) continue;
      if (is_function && name.size() > 1 && name.ends_with('_')) name.pop_back();  // Wolfram's f[x_].
      (is_function ? locals_ : values_).insert(name);
    }
  }
}

Expr Parser::program() {
  Exprs statements;
  for (;;) {
    refuse_python_statement();
    const size_t sign = sign_of_definition(at_);
    if (sign == 0) break;
    statements.push_back(definition(sign));
    require_end_of_statement();
    ++at_;
  }
  const Token& start = peek();
  const bool is_printed = start.is_name("print") && peek(1).is("(") && token(past_brackets(at_ + 1)).type == Type::end;
  if (is_printed) ++at_;
  statements.push_back(statements.empty() ? expression() : tuple(true));
  require_end_of_statement();
  if (peek().is(";")) {
    for (size_t i = at_; token(i).type != Type::end; i = past_brackets(i)) {
      at_ = i + 1;
      if (token(i).is(";")) refuse_python_statement();
    }
    error(
        start,
        "Each statement but the last is a definition: name = ..., f(x) = ... or [p, q] = .... For several results, end "
        "with a list; for a system, write solve([a = b, c = d], [x, y]).");
  }
  return gathered(Kind::call, std::move(statements), std::string(construct::kProgram));
}

Expr Parser::definition(size_t sign) {
  const bool is_function = peek().type == Type::name && sign > at_ + 1 && !peek(1).is(",");
  const Expr target = is_function ? head_of_function() : patterns();
  if (at_ != sign) error(peek(), "Only names can be defined, as in [p, q] = [1, 2].");
  ++at_;
  if (peek().is_name("lambda") && peek(1).type == Type::name) error(peek(), "Define a function as f(x) = x^2.");
  if (!is_function && peek().type == Type::name && peek(1).is("="))
    error(peek(1), "Define one name at a time, as a = 3; b = 3. To name an equation, write eq = (y = 3).");
  const bool is_braced = peek().is("{") && !peek(1).is("{") && !is_wolfram_;
  if (is_braced && target.is(Kind::symbol)) result_.habits.in_braces.insert(target.name());
  return construct::make(construct::kDefinition, {target, tuple(!target.is_list())});
}

Expr Parser::head_of_function() {
  const Token& head = next();
  if (peek().is("[") && values_.contains(head.text)) error(peek(), kComprehensionAdvice);
  return raw_call(head.text.ends_with('_') ? head.text : construct::kDefinedMark + head.text, bracketed(""));
}

Expr Parser::pattern() {
  const Level level(depth_);
  if (peek().type == Type::name && !is_word_of(peek().text, "in for if true false")) return Expr::symbol(next().text);
  const bool is_square = peek().is("[");
  if (!accept("(") && !accept("[")) error(peek(), "A name must stand here, or a list of names.");
  const Expr inner = patterns();
  if (!accept(is_square ? "]" : ")")) error(peek(), "Only names may stand here, with commas between them.");
  return is_square && !inner.is_list() ? raw_call("list", {inner}) : inner;
}

Expr Parser::patterns() {
  Exprs names = {pattern()};
  while (accept(",")) names.push_back(pattern());
  return gathered(Kind::call, std::move(names), "list");
}

// Where one value may be meant, 1,5 could have a decimal comma.
Expr Parser::tuple(bool is_one_value) {
  Exprs items = {expression()};
  while (peek().is(",") && (peek(1).spaced || !is_one_value) && accept(",")) items.push_back(expression());
  return gathered(Kind::call, std::move(items), "list");
}

void Parser::refuse_python_statement() const {
  const Token& first = peek();
  const bool is_changed = peek(1).type == Type::sign && is_word_of(peek(1).text, "+ - * /") && peek(2).is("=");
  if (is_changed || (peek(1).is(".") && peek(2).is_name("append"))) error(first, kComprehensionAdvice);
  if (first.type != Type::name || has_value(first.text)) return;
  const bool is_followed =
      peek(1).type == Type::name || peek(1).type == Type::number || peek(1).is("(") || peek(1).is(":");
  if (is_followed && is_word_of(first.text, "for while")) error(first, kComprehensionAdvice);
  if (is_followed && is_word_of(first.text, "def return"))
    error(first, "Define a function as f(x) = x^2, and end with the result.");
  if (is_followed && is_word_of(first.text, "if elif else"))
    error(first, "A choice is a value: write a if condition else b.");
  if (is_followed && is_word_of(first.text, "import from class try with"))
    error(first,
          "A program imports and opens nothing. Ops need no import, 'files' reads data, and sage_exec runs Python.");
}

void Parser::require_end_of_statement() const {
  const Token& t = peek();
  if (t.type == Type::end || t.is(";")) return;
  if (t.is(",")) {
    error(t,
          "A comma could be a thousands separator (write 1000), a decimal point (write 1.5) or part of a list "
          "(write [a, b]).");
  }
  if (t.is(":=")) error(t, "A program ends with its result, as in f(x) := x^2; f(3).");
  if (t.is_name("for"))
    error(t, "Put a comprehension in brackets, as in [k^2 for k in range(5)]. Conditions go in 'assume'.");
  error(t, fmt::format("Nothing opens or uses this '{}'. Remove it.", t.text));
}

}  // namespace reckon
