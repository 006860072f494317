// Factors side by side, and how many of them a function without brackets or a slash takes.
#include <fmt/format.h>

#include "base/text.h"
#include "math/syntax/dialects.h"
#include "math/syntax/latex_translator.h"

namespace reckon::latex {

// Past one number, name, group, fraction or root, with its scripts and other suffixes.
size_t Translator::past_factor(Span rest) const {
  const Token& first = source_[rest.from];
  rest.from = source_.after(rest.from);
  if (first.is_command("sqrt") && starts(rest, "[")) rest.from = source_.after(rest.from);
  if (is_command_of(first, "frac binom")) argument(rest);
  if (is_command_of(first, "frac binom sqrt overline dot ddot")) argument(rest);
  while (!rest.empty() && is_sign_of(source_[rest.from], "_ ^ ! ' °"))
    rest.from = source_.after(rest.from + (is_sign_of(source_[rest.from], "_ ^") ? 1 : 0));
  return std::min(rest.from, rest.to);
}

void Translator::named(size_t index, Span& rest) {
  const Token& token = source_[index];
  if (token.is_name("log") && starts(rest, "_")) return logarithm(rest);
  const std::string stem = token.text.substr(0, token.text.find('_'));
  const bool is_command = source_.written(index).starts_with('\\') && !source_.written(index).starts_with("\\mathit") &&
                          starts_operand(token) && !is_letter_name(stem) && is_function_(stem) &&
                          !has_formula(token.text);
  if (is_command && is_word_of(stem, "max min") && (stem != token.text || starts(rest, "_")))
    source_.error(
        index, fmt::format("Write {0}imize(f, x, a, b) over an interval, or {0}(f for k in range(1, n + 1)).", stem));
  out_.push_back(token);
  if (starts(rest, "_")) {  // x_{k+1} is x_(k + 1).
    ++rest.from;
    out_.back().text += '_';
    const Span indices = argument(rest);
    return source_[rest.from - 1].is(")") ? translate(indices) : bracketed({indices});
  }
  const bool around_table = token.is_name("abs") && starts(rest, "(") && is_tagged(source_[rest.from + 1], "begin:") &&
                            source_.after(rest.from + 1) + 1 == source_.after(rest.from);
  if (around_table && is_command_of(source_[rest.from + 1], "begin:array begin:matrix")) out_.back().text = "det";
  if (is_command && !is_prefix_function(own_name(token.text, false))) bare_argument(index, rest);
}

// A base that is neither a whole number nor a letter. The argument is a bracket, or factors such as 2x^3.
void Translator::logarithm(Span& rest) {
  const size_t head = rest.from - 1;
  const auto [base, exponent] = scripts(rest);
  const size_t from = rest.from;
  const bool enclosed = !rest.empty() && opens_group(source_[from]);
  if (enclosed) rest.from = source_.after(from);
  while (!enclosed && !rest.empty() && starts_operand(source_[rest.from]) && !names_function(source_[rest.from])) {
    const Token& factor = source_[rest.from];
    if (rest.from > from && factor.type != Type::name)
      source_.error(rest.from, "The argument could end here or go on. Put brackets around it.");
    ++rest.from;
    while (factor.type == Type::command && (starts(rest, "{") || starts(rest, "[")))
      rest.from = source_.after(rest.from);
    scripts(rest);
  }
  if (rest.from == from || starts(rest, "!")) source_.error(head, "Put brackets around the argument.");
  call("log", {{from, rest.from}, base});
  if (exponent.empty()) return;
  sign("^");
  bracketed({exponent});
}

// \det 2A and \operatorname{tr} AB: a coefficient, and then letters with no space between them.
void Translator::bare_argument(size_t function, Span& rest) {
  const auto refuse = [&] { source_.error(function, "Put brackets around the argument, and any power after them."); };
  const auto is_factor = [&] {
    return !rest.empty() && starts_operand(source_[rest.from]) && !names_function(source_[rest.from]);
  };
  if (rest.empty() || opens_group(source_[rest.from])) return;
  if (!is_factor()) {
    if (is_sign_of(source_[rest.from], "^ - |") || starts_operand(source_[rest.from])) refuse();
    return;
  }
  const size_t from = rest.from;
  for (bool has_letter = false; is_factor(); rest.from = past_factor(rest)) {
    const Token& factor = source_[rest.from];
    if (is_command_of(factor, "int sum prod lim") || is_sign_of(factor, "√ ∛") ||
        (rest.from > from && (factor.type != Type::name || (has_letter && factor.spaced)))) {
      refuse();
    }
    has_letter |= factor.type == Type::name;
  }
  if (starts(rest, "/") && !names_function(source_[rest.from + 1])) refuse();
  bracketed({{from, rest.from}});
}

// The conjugate transpose of the name or the bracket that was written last.
void Translator::dagger(size_t mark) {
  size_t start = out_.size();
  for (int open = 0; start > 0;) {
    const Token& t = out_[--start];
    open += closes_group(t) ? 1 : opens_group(t) ? -1 : 0;
    if (open == 0) break;
  }
  const bool may_be_call =
      start > 0 && out_[start].is("(") && !out_[start].implied && out_[start - 1].type == Type::name;
  if (out_.empty() || may_be_call || !(out_[start].type == Type::name || opens_group(out_[start])))
    source_.error(mark, "Put brackets around what the dagger applies to, and \\cdot before them.");
  Tokens opening = tokenize("([[conj(entry) for entry in column] for column in transpose(");
  opening.pop_back();
  for (Token& t : opening) t.at = place_;
  opening.front().implied = true;
  out_.insert(out_.begin() + static_cast<long>(start), opening.begin(), opening.end());
  for (const char* closer : {")", "]", ")"}) sign(closer);
}

// h/2\pi is h/(2\pi) to a physicist, and 1/2 x is x/2 to a student.
void Translator::check_divisor(Span rest) const {
  const size_t slash = rest.from - 1;
  if (starts(rest, "-")) ++rest.from;
  const Token& first = source_[rest.from];
  if (rest.empty() || !starts_operand(first) || is_command_of(first, "int sum prod lim") || is_sign_of(first, "√ ∛"))
    return;
  rest.from = past_factor(rest);
  const bool may_be_call = first.type == Type::name || is_command_of(first, "dot ddot");
  if (may_be_call && starts(rest, "(")) {
    const Span inner = source_.inside(rest.from);
    const bool is_product = source_[rest.from].implied || first.is_name("pi") ||
                            (!is_function_(first.text) && parameters_of(source_.index_of(first)).empty() &&
                             (mentions(inner, first.text) || (is_sum(source_, inner) && !is_name_of(first, "f g h"))));
    if (!is_product) rest.from = past_factor(rest);
  } else if (first.type == Type::name && !is_letter_name(first.text) &&
             is_function_(first.text.substr(0, first.text.find('_')))) {
    return;  // The factors that follow are its argument.
  }
  const Token& next = source_[rest.from];
  const bool is_entry = may_be_call && next.is("[") && !next.spaced;
  const bool repeats = first.text.find('.') != std::string::npos && next.is_command("overline");
  const bool is_modulus = opens_group(next) && source_[rest.from + 1].is_name("mod");
  if (!rest.empty() && starts_operand(next) && !is_entry && !repeats && !is_modulus)
    source_.error(slash,
                  R"(a/bc has two readings. Write \frac{a}{bc} or \frac{a}{b} c, and a derivative as \frac{dy}{dx}.)");
}

// Angle brackets hold a vector where they could not hold an inner product or a mean.
void Translator::check_angle_brackets(size_t open) const {
  const Span inner = source_.inside(open);
  const size_t comma = source_.find_sign(inner, ",");
  const auto is_number = [this](Span item) {
    return std::none_of(&source_[item.from], &source_[item.to], [](const Token& t) {
      return t.type == Type::name || is_sign_of(t, ", [") || is_tagged(t, "begin:");
    });
  };
  const Span others{comma + 1, inner.to};
  if (others.empty() ||
      (source_.find_sign(others, ",") == others.to && !(is_number({inner.from, comma}) && is_number(others))))
    source_.error(open, "For an inner product write dot(u, v) or an integral, and for a vector [a, b].");
}

}  // namespace reckon::latex
