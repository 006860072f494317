#include "math/syntax/latex_passes.h"

#include "base/text.h"

namespace reckon::latex {

bool is_sign_of(const Token& t, std::string_view spaced_signs) {
  return t.type == Type::sign && is_word_of(t.text, spaced_signs);
}
bool is_name_of(const Token& t, std::string_view spaced_names) {
  return t.type == Type::name && is_word_of(t.text, spaced_names);
}
bool is_command_of(const Token& t, std::string_view spaced_commands) {
  return t.type == Type::command && is_word_of(t.text, spaced_commands);
}
bool is_tagged(const Token& t, std::string_view tag) { return t.type == Type::command && t.text.starts_with(tag); }

bool is_whole_number(const Token& t) {
  return t.type == Type::number && t.text.find_first_not_of("0123456789") == std::string::npos;
}
bool is_letter(const Token& t) { return t.type == Type::name && (t.text.size() == 1 || is_greek_name(t.text)); }

bool is_d(const Token& t) { return t.is_name("d") || t.is_command("partial"); }

bool is_relation(const Token& t) { return is_sign_of(t, "= == != < <= > >= ≈ :=") || t.is_command("in"); }
bool is_implication(const Token& t) { return is_sign_of(t, "=> <=>") || is_name_of(t, "implies iff"); }
bool is_connective(const Token& t) { return is_implication(t) || is_name_of(t, "and or xor"); }
bool is_operator(const Token& t) { return is_sign_of(t, "+ - * / × ·") || t.is_name("mod"); }
bool opens_group(const Token& t) { return is_sign_of(t, "( [ { \\{") || is_tagged(t, "begin:"); }
bool closes_group(const Token& t) { return is_sign_of(t, ") ] } \\}") || is_tagged(t, "end:"); }

namespace {

bool is_value(const Token& t) {
  return t.type == Type::number || t.type == Type::text ||
         (t.type == Type::name && !is_connective(t) && !is_name_of(t, "mod not in for if else"));
}

}  // namespace

bool starts_operand(const Token& t) {
  return is_value(t) || opens_group(t) || is_sign_of(t, "√ ∛") ||
         is_command_of(t, "frac binom sqrt overline dot ddot int sum prod lim");
}
bool ends_operand(const Token& t) { return is_value(t) || closes_group(t) || is_sign_of(t, "! ' ° % |"); }

std::string first_word(const Token& text) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  const std::string words = lower_case(text.text.substr(text.text.find(':') + 1));
  const size_t start = std::min(words.find_first_of(kLetters), words.size());
  return words.substr(start, words.find_first_not_of(kLetters, start) - start);
}

Groups::Groups(std::string_view input, Tokens tokens)
    : input_(input), tokens_(std::move(tokens)), after_(tokens_.size()) {
  std::vector<size_t> open;
  for (size_t i = 0; i < tokens_.size(); ++i) {
    const Token& t = tokens_[i];
    after_[i] = i + 1;
    if (opens_group(t)) open.push_back(i);
    if (open.size() > kMaxNesting) nested_too_deeply();
    if (!closes_group(t)) continue;
    if (open.empty()) error(i, "Nothing opens this bracket. Remove it.");
    const Token& opener = tokens_[open.back()];
    // A round bracket may match a square one, as in an interval.
    if (opener.type != t.type || opener.is("{") != t.is("}") || opener.is("\\{") != t.is("\\}"))
      error(i, "This does not match the bracket that is open.");
    after_[open.back()] = i + 1;
    open.pop_back();
  }
  if (!open.empty()) error(open.back(), "This is never closed. Add its closing bracket.");
}

size_t Groups::find_sign(Span span, std::string_view spaced_signs) const {
  return find(span, [spaced_signs](const Token& t) { return is_sign_of(t, spaced_signs); });
}

bool is_sum(const Groups& source, Span span) {
  return !span.empty() && source.find_sign({source.after(span.from), span.to}, "+ -") < span.to;
}

Definitions definitions_in(const Groups& source) {
  Definitions found;
  const size_t last = source.all().to;
  for (size_t from = 0, end = 0; (end = source.find_sign({from, last}, ";")) < last; from = end + 1) {
    const size_t equals = source[from + 1].is("(") ? source.after(from + 1) : from + 1;
    if (source[from].type == Type::name && is_sign_of(source[equals], "= :="))
      found.emplace(source[from].text, Span{from, equals});
  }
  return found;
}

void Groups::error(size_t index, std::string_view problem) const { syntax_error(input_, (*this)[index].at, problem); }

}  // namespace reckon::latex
