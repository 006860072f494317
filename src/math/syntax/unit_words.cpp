#include "math/syntax/unit_words.h"

#include <algorithm>

#include "base/text.h"
#include "math/syntax/slips.h"
#include "math/syntax/unit_names.h"

namespace reckon {
namespace {

bool is_degree(const Token& t) {
  return t.is("°") || (t.type == Token::Type::name && is_word_of(t.text, "deg degree degrees"));
}

Token token_like(const Token& place, Token::Type type, std::string text) {
  return {type, std::move(text), place.at, place.spaced, false, place.starts_line};
}

Token sign_at(const Token& place, std::string text) { return {Token::Type::sign, std::move(text), place.at}; }

// The one name that two tokens spell.
std::optional<std::string> joined_name(const Token& first, const Token& second) {
  if (second.type != Token::Type::name || second.starts_line) return std::nullopt;
  if (is_degree(first)) {
    if (is_word_of(second.text, "C F R")) return "deg" + second.text;
    const std::optional<UnitName> scale = find_unit(lower_case(second.text));
    if (second.text == "K" || (scale && !scale->row->origin().empty())) return second.text;
  }
  if (first.type != Token::Type::name) return std::nullopt;
  const bool has_greek = !second.spaced && (first.text == "mu" || second.text == "Omega");
  const std::string name =
      !has_greek ? first.text + "_" + second.text
                 : (first.text == "mu" ? "u" : first.text) + (second.text == "Omega" ? "ohm" : second.text);
  return find_unit(name) ? std::optional(name) : std::nullopt;
}

// Whether the tokens before this one are a number and its unit.
bool follows_quantity(const Tokens& tokens, size_t at) {
  const auto is_of_unit = [](const Token& t) {
    return t.type == Token::Type::name || t.is("°") || t.is("/") || t.is("^");
  };
  size_t start = at;
  while (start > 0 && !tokens[start - 1].is_name("for") &&
         (is_of_unit(tokens[start - 1]) || (start > 1 && tokens[start - 2].is("^"))))
    --start;
  return start > 0 && start < at && is_numeral(tokens[start - 1]) &&
         std::any_of(&tokens[start], &tokens[at],
                     [](const Token& t) { return t.is("°") || t.is_name("in") || is_unit_token(t); });
}

bool starts_unit(const Token& t) {
  return is_unit_token(t) || t.is("°") || t.is_name("in") ||
         (t.type == Token::Type::name && (joined_name(t, (&t)[1]) || is_word_of(t.text, "square sq cubic cu")));
}

Tokens with_names_joined(const Tokens& tokens) {
  Tokens joined;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& t = tokens[i];
    if (const auto name = joined.empty() ? std::nullopt : joined_name(joined.back(), t)) {
      joined.back() = token_like(joined.back(), Token::Type::name, *name);
    } else if (may_group_digits(tokens, i) && tokens[i + 2].type == Token::Type::name) {
      joined.back().text += tokens[++i].text;  // 1,500 m is one argument.
    } else {
      joined.push_back(t.is("°") ? token_like(t, Token::Type::name, "deg") : t);
    }
  }
  return joined;
}

Tokens with_quoted_units_opened(const Tokens& tokens) {
  Tokens opened;
  std::vector<bool> is_in_convert = {false};
  for (const Token& t : tokens) {
    if (t.is("(") || t.is("[")) is_in_convert.push_back(!opened.empty() && opened.back().is_name("convert"));
    if ((t.is(")") || t.is("]")) && is_in_convert.size() > 1) is_in_convert.pop_back();
    if (t.type != Token::Type::text || !is_in_convert.back()) {
      opened.push_back(t);
      continue;
    }
    for (Token& inner : tokenize(t.text)) {
      inner.at = t.at;
      if (inner.type != Token::Type::end) opened.push_back(std::move(inner));
    }
  }
  return opened;
}

void read_word_in(Tokens& tokens) {
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (!tokens[i].is_name("in")) continue;
    const Token& before = tokens[i - 1];
    const Token& after = tokens[i + 1];
    const bool has_no_items = after.type == Token::Type::end || after.starts_line || after.is_name("to") ||
                              after.is_name("in") || is_sign_of(after, ") ] , ; ^ / * + -");
    if (starts_unit(after) && follows_quantity(tokens, i)) {
      tokens[i].text = "to";
    } else if (has_no_items || (is_numeral(before) && is_unit_token(after))) {
      tokens[i].text = "inch";
    }
  }
}

// As the G of 5 G to T, and not of 2 G M/r.
bool stands_alone_as_unit(const Tokens& tokens, size_t at) {
  const Token& before = tokens[at - 1];
  const Token& after = tokens[at + 1];
  return (is_numeral(before) || before.is_name("to") || before.is(",")) &&
         (after.type == Token::Type::end || after.is_name("to") || is_sign_of(after, ") , ;"));
}

Tokens with_powers_and_ratios(const Tokens& tokens, const Vocabulary& vocabulary) {
  const auto is_defined = [&](const Token& name) {
    return vocabulary.symbols.contains(name.text) ||
           std::ranges::any_of(tokens, [&name](const Token& t) { return t.is_name(name.text) && (&t)[1].is("="); });
  };
  Tokens written;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& t = tokens[i];
    const bool is_word = t.type == Token::Type::name;
    if (t.is_name("per")) {
      written.push_back(sign_at(t, "/"));
      continue;
    }
    std::string power;
    if (is_word && is_word_of(t.text, "square sq cubic cu") && is_unit_token(tokens[i + 1])) {
      power = t.text[0] == 's' ? "2" : "3";
      written.push_back(token_like(t, Token::Type::name, tokens[++i].text));
    } else if (is_word && is_word_of(t.text, "squared cubed")) {
      power = t.text[0] == 's' ? "2" : "3";
    } else if (is_word && is_word_of(t.text.substr(0, t.text.size() - 1), "mm cm m km ft yd") &&
               is_word_of(t.text.substr(t.text.size() - 1), "2 3") && !is_defined(t)) {
      power = t.text.back();
      written.push_back(token_like(t, Token::Type::name, t.text.substr(0, t.text.size() - 1)));
    } else if (t.is_name("G") && i > 0 && stands_alone_as_unit(tokens, i) && !is_defined(t)) {
      written.push_back(token_like(t, Token::Type::name, "gauss"));
    } else {
      written.push_back(t);
    }
    if (!power.empty()) written.insert(written.end(), {sign_at(t, "^"), {Token::Type::number, power, t.at}});
  }
  return written;
}

// 5 ft 2 inch, and 1 h 20 min 5 s.
Tokens with_mixed_units_added(const Tokens& tokens) {
  const auto is_part = [&tokens](size_t i) { return is_numeral(tokens[i]) && is_unit_token(tokens[i + 1]); };
  Tokens added;
  for (size_t i = 0; i < tokens.size(); ++i) {
    size_t end = i;
    while (is_part(end) && (end == i || !tokens[end].starts_line)) end += 2;
    if (end <= i + 2 || tokens[end].is("^") || (tokens[end].is("/") && !tokens[end].spaced) ||
        (i > 0 && tokens[i - 1].is("^"))) {
      added.push_back(tokens[i]);
      continue;
    }
    for (const size_t start = i; i < end; i += 2) {
      added.insert(added.end(), {i == start ? token_like(tokens[i], Token::Type::sign, "(") : sign_at(tokens[i], "+"),
                                 tokens[i], tokens[i + 1]});
    }
    added.push_back(sign_at(tokens[--i], ")"));
  }
  return added;
}

}  // namespace

bool is_unit_token(const Token& t) {
  if (t.type != Token::Type::name) return false;
  const Token& after = (&t)[1];
  return (after.spaced || !(after.is("(") || after.is("["))) && find_unit(t.text);
}

bool converts_units(const Tokens& tokens) {
  return std::ranges::any_of(tokens, [&tokens](const Token& t) {
    if (t.type != Token::Type::name) return false;
    const Token& after = (&t)[1];
    if (t.text == "convert") return after.is("(") || after.is("[") || is_numeral(after);
    if (t.text != "to" && t.text != "in") return false;
    const bool has_quantity = follows_quantity(tokens, static_cast<size_t>(&t - tokens.data()));
    if (t.text == "to") return has_quantity || starts_unit(after);
    return has_quantity && starts_unit(after) &&
           std::ranges::none_of(tokens, [](const Token& word) { return word.is_name("for"); });
  });
}

bool converts_units(std::string_view text) {
  const auto has = [text](std::string_view word) { return text.find(word) != std::string_view::npos; };
  return (has("convert") || has(" to ")) && !has("\\") && converts_units(tokenize(text));
}

Tokens with_unit_words(Tokens tokens, const Vocabulary& vocabulary) {
  if (tokens[0].is_name("convert") && is_numeral(tokens[1])) tokens.erase(tokens.begin());
  tokens = with_names_joined(with_quoted_units_opened(tokens));
  read_word_in(tokens);
  return with_mixed_units_added(with_powers_and_ratios(tokens, vocabulary));
}

}  // namespace reckon
