#include "math/syntax/latex_translator.h"

#include <fmt/format.h>

#include <map>

#include "base/failure.h"
#include "base/text.h"

namespace reckon::latex {
namespace {

constexpr size_t kMostDigitsInBase = 10'000;  // Each takes several tokens.

std::string advice_for(const std::string& command) {
  static const std::map<std::string_view, std::string_view> advice = {
      {"pm", "Give the two cases as a list, [a + b, a - b], or join them with \\lor."},
      {"dots", "Dots are not read. Write every term, or use \\sum, \\prod or 0.\\overline{3}."},
      {"circ", "For degrees, write 30^\\circ. For a composition, write f(g(x))."},
      {"partial", "Write \\frac{\\partial}{\\partial x} before the expression."},
      {"operatorname", "This operator is not known. Put its argument in round brackets; compute_help lists functions."},
      {"nabla", "Write gradient(f, [x, y]), divergence(F, [x, y]), curl(F, [x, y, z]) or laplacian(f, [x, y])."},
      {"iint", "Write one \\int for each variable, with its limits."},
      {"mathbb", "Only \\mathbb{R} and \\mathbb{Z} are read. Put the condition in 'assume'."},
      {"angle", "Give the angle a name of one letter."},
      {"hline", "Arithmetic in columns is not read. Write it as an equation."}};
  const auto found = advice.find(command);
  return found != advice.end()
             ? std::string(found->second)
             : fmt::format("\\{} is not read. Write this part in plain notation.", excerpt(command, 30));
}

}  // namespace

Tokens translate(std::string_view input, Tokens source, const IsFunction& is_function, const Names& values) {
  return Translator(input, std::move(source), is_function, values).run();
}

Tokens Translator::run() {
  translate(source_.all());
  out_.push_back(source_[source_.all().to]);
  return std::move(out_);
}

void Translator::bracketed(const std::vector<Span>& items) {
  sign("(");
  for (const Span& item : items) {
    if (&item != items.data()) sign(",");
    translate(item);
  }
  sign(")");
}

void Translator::call(std::string_view head, const std::vector<Span>& args) {
  open_implied();
  name(head);
  bracketed(args);
  sign(")");
}

bool Translator::names_function(const Token& t) const {
  return t.type == Type::name && !is_letter(t) && is_function_(t.text);
}

Span Translator::argument(Span& rest) const {
  const size_t first = rest.from;
  const bool braced = starts(rest, "{");
  if ((!braced && !starts(rest, "(")) || source_.inside(first).empty())
    source_.error(first - 1, "An argument in braces must follow this.");
  rest.from = source_.after(first);
  return braced ? source_.inside(first) : Span{first, rest.from};
}

std::pair<Span, Span> Translator::scripts(Span& rest) const {
  std::pair<Span, Span> both;
  while (starts(rest, "_") || starts(rest, "^")) {
    Span& script = source_[rest.from++].is("_") ? both.first : both.second;
    if (!script.empty()) source_.error(rest.from - 1, "This is the second script of its kind. Add braces.");
    script = argument(rest);
  }
  return both;
}

void Translator::fraction(size_t head, Span top, Span bottom) {
  const auto whole = [this](Span span) { return span.size() == 1 && is_whole_number(source_[span.from]); };
  if (head > 0 && is_whole_number(source_[head - 1]) && whole(top) && whole(bottom))
    source_.error(head, "This could be a mixed number or a product. Write + or \\cdot before the fraction.");
  open_implied();
  bracketed({top});
  sign("/");
  bracketed({bottom});
  sign(")");
}

void Translator::root(Span& rest) {
  Span degree;
  if (starts(rest, "[")) {
    degree = source_.inside(rest.from);
    rest.from = source_.after(rest.from);
  }
  const Span radicand = argument(rest);
  if (degree.empty()) return call("sqrt", {radicand});
  if (degree.size() == 1 && source_[degree.from].text == "3") return call("cbrt", {radicand});
  // The fifth root of -32 is -2, as on paper. With symbols, it is the principal one.
  const bool is_odd =
      degree.size() == 1 && is_whole_number(source_[degree.from]) && (source_[degree.from].text.back() - '0') % 2 == 1;
  const bool of_number =
      std::none_of(&source_[radicand.from], &source_[radicand.to], [](const Token& t) { return t.type == Type::name; });
  call(is_odd && of_number ? "real_root" : "root", {radicand, degree});
}

// A matrix, or cases with their conditions.
void Translator::table(size_t head, Span& rest) {
  const std::string kind = source_[head].text.substr(source_[head].text.find(':') + 1);
  if (!is_word_of(kind, "matrix pmatrix bmatrix Bmatrix vmatrix smallmatrix array cases"))
    source_.error(head, "This environment is not read. Use align, cases or pmatrix.");
  rest.from = source_.after(head);
  const bool cases = kind == "cases";
  if (kind == "vmatrix") open_implied();
  if (kind == "vmatrix" || cases) name(cases ? "piecewise" : "det");
  sign("(");
  if (!cases) sign("[");
  for (Span rows = source_.inside(head); !rows.empty();) {
    Span row{rows.from, source_.find(rows, [](const Token& t) { return t.is_command("\\"); })};
    rows.from = row.to + 1;
    if (row.empty()) continue;
    sign("[");
    for (size_t end = 0; !row.empty(); row.from = end + 1) {
      end = source_.find_sign(row, "&");
      const Token& first = source_[row.from];
      const std::string word = is_tagged(first, "text:") ? lower_case(first.text.substr(5)) : first.text;
      if (cases && is_word_of(word, "if for when")) ++row.from;
      cases&& is_word_of(word, "otherwise otherwise. else") ? name("true") : translate({row.from, end});
      if (end < row.to) sign(",");
    }
    sign("]");
    sign(",");
  }
  if (!cases) sign("]");
  sign(")");
  if (kind == "vmatrix") sign(")");
}

// x \in [a, b) is a <= x < b, and not membership of a list.
void Translator::membership(size_t head, Span& rest) {
  const size_t open = rest.from;
  const bool of_name = head > 0 && source_[head - 1].type == Type::name && !source_[head - 1].is_name("not") &&
                       (head == 1 || !(is_operator(source_[head - 2]) || ends_operand(source_[head - 2])));
  if (of_name && !rest.empty() && is_name_of(source_[open], "integer real")) {
    sign("=");
    return call(source_[rest.from++].text == "real" ? "re" : "floor", {{head - 1, head}});
  }
  if (!starts(rest, "[") && !starts(rest, "(")) return name("in");
  const Span ends = source_.inside(open);
  const size_t comma = source_.find_sign(ends, ",");
  if (comma == ends.to || source_.find_sign({comma + 1, ends.to}, ",") < ends.to) return name("in");
  if (!of_name) source_.error(head, "Write this as inequalities, such as a \\le x \\le b.");
  rest.from = source_.after(open);
  out_.pop_back();
  translate({ends.from, comma});
  sign(source_[open].is("[") ? "<=" : "<");
  name(source_[head - 1].text);
  sign(source_[ends.to].is("]") ? "<=" : "<");
  translate({comma + 1, ends.to});
}

// \forall x, P and \exists x > 0: P.
void Translator::quantifier(size_t head, Span& rest) {
  const auto is_quantifier = [](const Token& t) { return is_command_of(t, "forall exists"); };
  const Span range{rest.from,
                   source_.find(rest, [&](const Token& t) { return is_sign_of(t, ", : .") || is_quantifier(t); })};
  Span claim{range.to + (is_quantifier(source_[range.to]) ? 0 : 1), rest.to};
  const bool bounded = range.size() > 2 && is_relation(source_[range.from + 1]);
  if (claim.empty() || source_[range.from].type != Type::name || (range.size() != 1 && !bounded) ||
      (source_[claim.from].type == Type::name && is_sign_of(source_[claim.from + 1], ", :")) ||
      source_[claim.from + 1].is_command("in")) {
    source_.error(head, "Write one quantifier for each variable, before the claim: \\forall x, \\exists y, y > x.");
  }
  if (!is_quantifier(source_[claim.from])) claim.to = source_.find_sign(claim, ", ;");
  rest.from = claim.to;
  name(source_[head].text);
  sign("(");
  name(source_[range.from].text);
  sign(",");
  if (bounded && !(range.size() == 3 && source_[range.to - 1].is_name("real"))) {
    bracketed({range});
    source_[head].text == "forall" ? sign("=>") : name("and");
  }
  bracketed({claim});
  sign(")");
}

// One word is a name where an operand is due. After one, it is a unit or a remark.
void Translator::words(size_t index, Span rest) {
  const std::string word = source_[index].text.substr(5);
  const bool is_name = std::ranges::all_of(word, [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; });
  const bool beside_operand = (index > 0 && ends_operand(source_[index - 1])) ||
                              (!rest.empty() && starts_operand(source_[rest.from]) && !starts(rest, "("));
  if (!is_name || beside_operand || is_word_of(word, "if for when where otherwise"))
    source_.error(
        index,
        "Words and units are not read. Put a condition in 'assume', and write units plainly: convert(5 cm, inch).");
  name(word);
}

void Translator::command(size_t head, Span& rest) {
  const std::string& word = source_[head].text;
  if (word == "frac" || word == "binom") {
    const Span top = argument(rest);
    const Span bottom = argument(rest);
    if (word == "binom") return call("binomial", {top, bottom});
    return is_derivative(top, bottom) ? derivative(top, bottom, rest) : fraction(head, top, bottom);
  }
  if (word == "overline") {
    const Span under = argument(rest);
    const auto is_place = [](const Token& t) {
      return !t.spaced && !is_name_of(t, "z w i") &&
             (is_whole_number(t) || (t.type == Type::name && t.text.size() == 1));
    };
    if (under.size() > 1 && std::all_of(&source_[under.from], &source_[under.to], is_place))
      source_.error(head, "This could be digits (write 10a + b), a segment (name it) or a conjugate (write conj).");
    name("conj");
    return bracketed({under});
  }
  if (word == "sqrt") return root(rest);
  if (word == "int") return integral(head, rest);
  if (word == "in") return membership(head, rest);
  if (word == "lim") return limit(head, rest);
  if (is_word_of(word, "sum prod")) return indexed(head, rest);
  if (is_word_of(word, "dot ddot")) return dotted(head, rest);
  if (is_word_of(word, "forall exists")) return quantifier(head, rest);
  if (word.starts_with("begin:")) return table(head, rest);
  if (word.starts_with("text:")) return words(head, rest);
  source_.error(head, advice_for(word));
}

// Any bracket may only group. Those that hold commas are lists, and x[0] is an entry.
void Translator::group(size_t open, Span& rest) {
  const Token& opener = source_[open];
  const Span inner = source_.inside(open);
  const Token before = open > 0 ? source_[open - 1] : Token{};
  rest.from = source_.after(open);
  if (opener.is("(") != source_[inner.to].is(")"))
    source_.error(inner.to, "This does not match the bracket that is open. Write an interval as inequalities.");
  if (source_.written(open).starts_with("\\langle")) check_angle_brackets(open);
  if (opener.is("[") && starts(rest, "_")) return evaluation(open, rest);
  const bool has_items = source_.holds(inner, [](const Token& t) { return is_sign_of(t, ", :") || t.is_name("for"); });
  const bool is_entry = opener.is("[") && !opener.spaced && (before.type == Type::name || is_sign_of(before, ") ]")) &&
                        !names_function(before) && inner.size() == (source_[inner.from].is("-") ? 2 : 1);
  if (opener.is("\\{") && inner.size() == 1 && !before.is_command("in"))
    source_.error(open, "This could be a set (write [x]) or a fractional part (write x - \\lfloor x \\rfloor).");
  const bool is_row = source_[inner.from].is("[") && source_.after(inner.from) == inner.to;
  const bool is_list = is_sign_of(opener, "[ \\{") && !is_name_of(before, "gcd lcm max min") &&
                       (has_items || is_entry || is_row || inner.empty() || before.is_command("in"));
  out_.push_back({Type::sign, is_list ? "[" : "(", opener.at, opener.spaced, opener.is("(") && opener.implied});
  translate(inner);
  out_.push_back({Type::sign, is_list ? "]" : ")", source_[inner.to].at, source_[inner.to].spaced});
}

// 101_2 is 1*2^2 + 0*2^1 + 1*2^0.
void Translator::in_base(size_t digits, Span& rest) {
  ++rest.from;
  const Span base = argument(rest);
  const std::string& text = source_[digits].text;
  const std::string& radix = source_[base.from].text;
  const bool is_small = radix.size() == 1 && is_whole_number(source_[base.from]);
  const auto is_digit_of_base = [&](char c) { return c == '.' || (c <= '9' && (!is_small || c < radix[0])); };
  if (base.size() != 1 || !(is_whole_number(source_[base.from]) || is_letter(source_[base.from])) ||
      !std::ranges::all_of(text, is_digit_of_base)) {
    source_.error(digits, "A number with a subscript is in that base, as in 101_2, and each digit must be below it.");
  }
  if (digits > 0 && source_[digits - 1].type == Type::number)
    source_.error(digits, "Two numbers stand side by side. Put an operator between them, or join them.");
  if (text.size() > kMostDigitsInBase)
    fail(Fault::too_large, "A number with a base has at most {} digits. Use from_digits.", kMostDigitsInBase);
  auto place = static_cast<long>(std::min(text.find('.'), text.size()));
  open_implied();
  for (const char digit : text) {
    if (digit == '.') continue;
    sign("+");
    number({&digit, 1});
    if (--place == 0) continue;
    sign(place > 0 ? "*" : "/");
    bracketed({base});
    sign("^");
    number(std::to_string(std::abs(place)));
  }
  sign(")");
}

void Translator::power(size_t mark, Span& rest) {
  if (source_[rest.from + (starts(rest, "{") ? 1 : 0)].is("*"))
    source_.error(mark,
                  "For a conjugate, write \\overline{z}, or A^\\dagger with the transpose. Otherwise use a name.");
  if (!starts(rest, "{")) return sign("^");
  const bool had_braces = !source_[rest.from].implied;
  const Span exponent = argument(rest);
  const Token& base = source_[mark - 1];
  const Token& first = source_[exponent.from];
  if (exponent.size() == 1 && first.is_command("dagger")) return dagger(mark);
  if (starts(rest, "!"))
    source_.error(rest.from, "The factorial could be of the power or of the exponent. Add brackets.");
  if (is_name_of(base, "f g h y") && first.is("(") && source_.after(exponent.from) == exponent.to) {
    const std::string& order = source_[exponent.from + 1].text;
    if (exponent.size() == 3 && order.size() == 1 && is_whole_number(source_[exponent.from + 1])) {
      for (char count = '0'; count < order[0]; ++count) sign("'");
      return;
    }
    if (starts(rest, "(")) source_.error(mark, "For a derivative of this order, write diff(f(x), x, n).");
  }
  if (starts(rest, "(") && (base.is_name("f") || (is_name_of(base, "g h") && first.is("-"))))
    source_.error(mark, "This could be a power, an iterate or an inverse. Write f(x)^2 or f(f(x)), or use solve.");
  sign("^");
  // The plain parser adds a note to e^2x.
  const bool stays_bare = !had_braces && first.type == Type::number && source_[rest.from].type == Type::name;
  stays_bare ? translate(exponent) : bracketed({exponent});
}

void Translator::translate(Span rest) {
  if (++depth_ > kMaxNesting) nested_too_deeply();
  if (const size_t bar = source_.find(rest, [](const Token& t) { return is_command_of(t, "over choose"); });
      bar < rest.to) {
    if (source_.holds(rest, [](const Token& t) { return is_relation(t) || t.is(","); }))
      source_.error(bar, "Put braces around this and its two parts, as in {n \\choose k}.");
    const Span top{rest.from, bar};
    const Span bottom{bar + 1, rest.to};
    const size_t head = rest.from > 0 && source_[rest.from - 1].is("{") ? rest.from - 1 : rest.from;
    source_[bar].text == "over" ? fraction(head, top, bottom) : call("binomial", {top, bottom});
    rest.from = rest.to;
  }
  while (!rest.empty()) {
    const size_t index = rest.from++;
    const Token& token = source_[index];
    place_ = token.at;
    if (index == hidden_) {
      if (!source_[index - 1].is("{")) sign("*");
      number("1");
      ++rest.from;
    } else if (token.type == Type::command) {
      command(index, rest);
    } else if (token.type == Type::name) {
      named(index, rest);
    } else if (token.type == Type::number && starts(rest, "_")) {
      in_base(index, rest);
    } else if (opens_group(token)) {
      group(index, rest);
    } else if (token.is("^")) {
      power(index, rest);
    } else if (token.is("_")) {
      source_.error(index, source_[index - 1].is("|") ? "Show what the bar applies to: \\left. F \\right|_{x=a}^{b}."
                                                      : "A subscript must follow a name.");
    } else if (token.is(".") && (source_[rest.from].type != Type::name || source_[rest.from].spaced)) {
      if (index == 0 || !is_whole_number(source_[index - 1]) || starts_operand(source_[rest.from]))
        source_.error(index, "A full stop ends the input. For a product, write \\cdot.");
    } else {
      if (token.is("/")) check_divisor(rest);
      out_.push_back(token);
      // A degree sign ends the argument in \sin 18^\circ (x + 1).
      if (token.is("°") && !rest.empty() && starts_operand(source_[rest.from]) &&
          source_[rest.from].type != Type::name && source_[rest.from].type != Type::number)
        sign("*");
    }
  }
  --depth_;
}

}  // namespace reckon::latex
