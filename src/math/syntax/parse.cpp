#include "math/syntax/parse.h"

#include "base/text.h"
#include "math/syntax/latex_tokens.h"
#include "math/syntax/parser.h"
#include "math/syntax/slips.h"
#include "math/syntax/spellings.h"
#include "math/syntax/unit_words.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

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
  // A spreadsheet's formula, as in =-PMT(...).
  const size_t name = text.starts_with("=-") ? 2 : 1;
  const bool is_of_cell = text.starts_with('=') && !spellings_of(text.substr(name, text.find('(') - name)).empty();
  return text.substr(is_of_cell ? 1 : 0);
}

// Wolfram's sign would make the text look like LaTeX.
std::string with_tildes(std::string_view text) {
  constexpr std::string_view kSign = "\\[Distributed]";
  std::string plain;
  for (size_t at = text.find(kSign); at != std::string_view::npos; at = text.find(kSign)) {
    plain.append(text.substr(0, at)).append("~");
    text.remove_prefix(at + kSign.size());
  }
  return plain.append(text);
}

// x_{k+1} is also typed among plain notation, where names have several letters.
bool is_latex(std::string_view input) {
  const auto has = [input](std::string_view mark) { return input.find(mark) != std::string_view::npos; };
  return looks_like_latex(input) &&
         (has("\\") || has("$") || has("^{") || has("{,}") || !(has("*") || has(";") || has(" for ")));
}

}  // namespace

void Habits::add(const Habits& others) {
  has_decimals |= others.has_decimals;
  has_arrays |= others.has_arrays;
  has_matrices |= others.has_matrices;
  has_bars |= others.has_bars;
  in_braces.insert(others.in_braces.begin(), others.in_braces.end());
  before_brackets.insert(others.before_brackets.begin(), others.before_brackets.end());
}

bool names_function(std::string_view name, const Vocabulary& vocabulary) {
  if (is_spelled_only_in_calls(name)) return false;
  const std::string own = own_name(name, false);
  return find_function(own) != nullptr || is_foreign_form(own) || (vocabulary.is_op && vocabulary.is_op(own));
}

Parsed parse(std::string_view input, const Vocabulary& vocabulary) {
  if (input.size() > kMaxInputBytes) fail(Fault::too_large, "An expression is at most 8 MiB.");
  const std::string text = with_tildes(unwrapped(input));
  const auto is_function = [&vocabulary](std::string_view name) {
    return names_function(name, vocabulary) || vocabulary.functions.contains(name);
  };
  Tokens tokens = is_latex(text) ? latex_tokens(text, is_function, vocabulary.values) : tokenize(text);
  const bool has_units = vocabulary.has_units || converts_units(tokens);
  if (has_units) tokens = with_unit_words(std::move(tokens), vocabulary);
  return Parser(text, without_slips(std::move(tokens), text, vocabulary), vocabulary, has_units).run();
}

}  // namespace reckon
