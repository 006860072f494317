#include "math/syntax/tokens.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/failure.h"
#include "base/text.h"
#include "math/syntax/dialects.h"
#include "math/syntax/spellings.h"

namespace reckon {
namespace {

using Type = Token::Type;

constexpr std::string_view kGreek =
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon "
    "phi "
    "chi psi omega";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool is_space(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200D) || c == 0x202F ||
         c == 0x205F || (c >= 0x2060 && c <= 0x2062) || c == 0x3000 || c == 0xFEFF;
}

std::string greek_name(char32_t c) {
  static const std::vector<std::string> names = split(kGreek, ' ');
  if (c >= U'α' && c <= U'ω') return names[c - U'α'];
  if (c < U'Α' || c > U'Ω') return "";
  std::string name = names[c - U'Α'];
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name == "Pi" ? "" : name;
}

std::string_view ascii_spelling(char32_t c) {
  static const std::map<char32_t, std::string_view> spellings = {
      {U'−', "-"},       {U'–', "-"},       {U'‐', "-"},          {U'‑', "-"},        {U'⋅', "·"},
      {U'∙', "·"},       {U'⇒', "=>"},      {U'⟹', "=>"},         {U'⇔', "<=>"},      {U'⟺', "<=>"},
      {U'↔', "<=>"},     {U'⊕', "xor"},     {U'∉', "not in"},     {U'∗', "*"},        {U'÷', "/"},
      {U'⁄', "/"},       {U'∕', "/"},       {U'≤', "<="},         {U'⩽', "<="},       {U'≥', ">="},
      {U'⩾', ">="},      {U'≠', "!="},      {U'→', "->"},         {U'∞', "inf"},      {U'′', "'"},
      {U'’', "'"},       {U'″', "''"},      {U'⌊', "floor("},     {U'⌋', ")"},        {U'⌈', "ceil("},
      {U'⌉', ")"},       {U'∧', "and"},     {U'∨', "or"},         {U'¬', "not"},      {U'∣', "|"},
      {U'½', "(1/2)"},   {U'⅓', "(1/3)"},   {U'⅔', "(2/3)"},      {U'¼', "(1/4)"},    {U'¾', "(3/4)"},
      {U'µ', "mu"},      {U'ϵ', "epsilon"}, {U'ϕ', "phi"},        {U'ϑ', "theta"},    {U'ℏ', "hbar"},
      {U'ℯ', "e"},       {U'ⅈ', "i"},       {U'（', "("},         {U'）', ")"},       {U'，', ","},
      {U'＝', "="},      {U'∈', "in"},      {U'ℤ', "integer"},    {U'ℝ', "real"},     {U'ℂ', "complex"},
      {U'ℕ', "natural"}, {U'≡', "="},       {U'\u2126', "Omega"}, {U'Å', "angstrom"}, {U'\u212B', "angstrom"},
      {U'℃', "degC"},    {U'℉', "degF"}};
  const auto found = spellings.find(c);
  return found == spellings.end() ? "" : found->second;
}

std::string_view usual_sign(std::string_view sign) {
  static const std::map<std::string_view, std::string_view> signs = {
      {"**", "^"}, {"<>", "!="}, {"==>", "=>"}, {"<->", "<=>"}};
  const auto found = signs.find(sign);
  return found == signs.end() ? sign : found->second;
}

class Lexer {
 public:
  explicit Lexer(std::string_view input) : input_(input) {}

  Tokens run() {
    constexpr size_t kUsualTokens = 64;
    tokens_.reserve(std::min(input_.size() + 1, kUsualTokens));
    while (at_ < input_.size()) {
      start_ = at_;
      size_t after = at_;
      const std::optional<char32_t> c = next_character(input_, after);
      if (!c) syntax_error(input_, at_, "This is not valid UTF-8.");
      if (is_space(*c)) {
        at_ = after;
        spaced_ = true;
        starts_line_ |= *c == '\n' || *c == '\r';
      } else if (*c == '#' && opens_comment()) {
        at_ = std::min(input_.find_first_of("\r\n", at_), input_.size());
      } else if (*c >= 0x80) {
        unicode(*c, after);
      } else {
        ascii(input_[at_]);
      }
    }
    start_ = input_.size();
    emit(Type::end, "");
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < input_.size() ? input_[at_ + ahead] : '\0'; }
  void emit(Type type, std::string text) {
    tokens_.push_back(
        {type, std::move(text), start_, std::exchange(spaced_, false), false, std::exchange(starts_line_, false)});
  }
  bool opens_comment() const { return tokens_.empty() || starts_line_ || (spaced_ && peek(1) == ' '); }

  void ascii(char c) {
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) return number();
    if (is_letter(c)) return name("");
    const bool follows_operand =
        !tokens_.empty() && !spaced_ &&
        (tokens_.back().type == Type::name || tokens_.back().is(")") || tokens_.back().is("'"));
    if (c == '"' || (c == '\'' && !follows_operand)) return text(c);
    static constexpr auto kLongSigns = std::to_array<std::string_view>(
        {"<=>", "<->", "==>", "=>", ":=", "**", "==", "!=", "<=", ">=", "->", "&&", "//", "/.", "<>", "||"});
    for (const std::string_view sign : kLongSigns) {
      if (sign[0] != c || sign[1] != peek(1)) continue;
      const bool apart = sign == "||" ? spaced_ && peek(2) == ' ' : sign != "/." || !is_digit(peek(2));
      if (!input_.substr(at_).starts_with(sign) || !apart) continue;
      at_ += sign.size();
      if (sign == "&&" || sign == "||") return emit(Type::name, sign == "&&" ? "and" : "or");
      return emit(Type::sign, std::string(usual_sign(sign)));
    }
    if (std::string_view("+-*/^%!=<>()[]{},|'.@&;:~").find(c) == std::string_view::npos) {
      if (c == '_' && (peek(1) == ' ' || peek(1) == ',' || peek(1) == ')')) return name("");  // As in `for _ in`.
      syntax_error(input_, at_,
                   c == '_' ? "A subscript comes before a power, as in x_1^2."
                            : "This character has no meaning here. Remove it.");
    }
    ++at_;
    emit(Type::sign, std::string(1, c));
  }

  void digits(std::string& text) {
    while (is_digit(peek()) || (peek() == '_' && is_digit(peek(1)) && is_digit(peek(2)) && is_digit(peek(3)))) {
      if (input_[at_++] != '_') text += input_[at_ - 1];
    }
  }

  void number() {
    std::string text;
    if (peek() == '0' && std::string_view("xXbBoO").find(peek(1)) != std::string_view::npos &&
        std::isxdigit(static_cast<unsigned char>(peek(2))) != 0) {
      while (is_letter(peek()) || is_digit(peek()) || peek() == '_') text += input_[at_++];
      std::erase(text, '_');
      return emit(Type::number, lower_case(text));
    }
    digits(text);
    if (peek() == '.') {
      text += input_[at_++];
      digits(text);
      if (peek() == '.') syntax_error(input_, at_, "A number has one point, and a range is written range(1, n + 1).");
    }
    const size_t sign = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      text.append("e").append(input_.substr(at_ + 1, sign));
      at_ += 1 + sign;
      digits(text);
    }
    emit(Type::number, text);
  }

  // A Greek letter is a name by itself, but for a subscript: 2πr is 2*pi*r.
  void name(std::string text) {
    const bool greek = !text.empty();
    bool subscript = false;
    while (is_letter(peek()) || is_digit(peek()) || peek() == '_') {
      subscript |= peek() == '_';
      if (greek && !subscript && (is_letter(peek()) || text == "pi")) break;
      text += input_[at_++];
    }
    for (size_t after = at_; after < input_.size(); at_ = after) {
      const char32_t c = next_character(input_, after).value_or(0);
      if (c < U'₀' || c > U'₉') break;
      if (!std::exchange(subscript, true)) text += '_';
      text += static_cast<char>('0' + (c - U'₀'));
    }
    if (peek() == '.' && is_letter(peek(1))) join_listed_name(text);
    while (peek() == '.' && is_letter(peek(1)) && is_module_name(text)) {
      do {
        text += input_[at_++];
      } while (is_letter(peek()) || is_digit(peek()) || peek() == '_');
    }
    emit(Type::name, text);
  }

  // t.ppf and T.INV.2T are one name, although t and T are no modules.
  void join_listed_name(std::string& text) {
    constexpr size_t kLongestEnding = 40;  // No listed name has more, and a long A.B.C... is not read over and over.
    size_t length = 0;
    while (length < kLongestEnding &&
           (is_letter(peek(length)) || is_digit(peek(length)) || peek(length) == '.' || peek(length) == '_'))
      ++length;
    std::string whole = text + std::string(input_.substr(at_, length));
    if (spellings_of(whole).empty()) return;
    text = std::move(whole);
    at_ += length;
  }

  void text(char quote) {
    std::string content;
    for (++at_; peek() != quote; ++at_) {
      if (at_ >= input_.size()) syntax_error(input_, start_, "This quotation mark is never closed.");
      const bool escape = peek() == '\\' && std::string_view("\\\"'nt").find(peek(1)) != std::string_view::npos;
      if (escape) ++at_;
      content += escape && peek() == 'n' ? '\n' : escape && peek() == 't' ? '\t' : peek();
    }
    ++at_;
    emit(Type::text, content);
  }

  void spell(std::string_view spelling) {
    Tokens spelled = tokenize(spelling.front() == '\'' ? "f" + std::string(spelling) : std::string(spelling));
    for (size_t i = spelling.front() == '\'' ? 1 : 0; i + 1 < spelled.size(); ++i)
      emit(spelled[i].type, spelled[i].text);
  }

  void unicode(char32_t c, size_t after) {
    constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ";
    if (kRaised.find(c) != std::u32string_view::npos) {
      std::string exponent;
      for (after = at_; after < input_.size(); at_ = after) {
        const size_t index = kRaised.find(next_character(input_, after).value_or(0));
        if (index == std::u32string_view::npos) break;
        exponent += "0123456789+-nx"[index];
      }
      const bool has_base = !tokens_.empty() && !spaced_ &&
                            (tokens_.back().type != Type::sign || is_word_of(tokens_.back().text, ") ] |"));
      if (has_base || !input_.substr(at_).starts_with("√")) return spell("^(" + exponent + ")");
      if (exponent != "3") syntax_error(input_, start_, "Write this root as x^(1/n).");
      at_ += std::string_view("√").size();
      return emit(Type::sign, "∛");
    }
    at_ = after;
    if (std::u32string_view(U"√∛°×·≈").find(c) != std::u32string_view::npos)
      return emit(Type::sign, std::string(input_.substr(start_, after - start_)));
    if (const std::string letter = greek_name(c); !letter.empty()) return name(letter);
    const std::string_view spelling = ascii_spelling(c);
    if (spelling.starts_with("(1/") || spelling.starts_with("(2/") || spelling.starts_with("(3/")) {
      if (!tokens_.empty() && tokens_.back().type == Type::number) {
        syntax_error(input_, start_, "This could be a mixed number or a product. Write + or * before the fraction.");
      }
    }
    if (!spelling.empty()) return spell(spelling);
    syntax_error(input_, start_,
                 c == U'∫'                ? "Write integrate(f, x) or integrate(f, x, a, b)."
                 : c == U'∑'              ? "Write sum(f, k, a, b)."
                 : c == U'∀' || c == U'∃' ? "Write forall(x, claim) or exists(x, claim)."
                 : c == U'∪' || c == U'∩' ? "Write union(a, b) or intersection(a, b)."
                 : c == U'±'              ? "Give the two cases as a list, [a + b, a - b], or as x = 2 or x = -2."
                                          : "This character has no meaning here. Spell it in ASCII.");
  }

  std::string_view input_;
  size_t at_ = 0;
  size_t start_ = 0;
  bool spaced_ = false;
  bool starts_line_ = false;
  Tokens tokens_;
};

}  // namespace

Tokens tokenize(std::string_view input) { return Lexer(input).run(); }

void syntax_error(std::string_view input, size_t at, std::string_view problem) {
  at = character_start(input, at);
  const size_t from = character_start(input, at > 30 ? at - 30 : 0);
  size_t position = 1;
  for (size_t byte = 0; byte < at; ++position) next_character(input, byte);
  fail(Fault::bad_input, "At character {}, {}{} <<HERE>> {}\n{}", position, from > 0 ? "..." : "",
       input.substr(from, at - from), excerpt(input.substr(at), 20), problem);
}

void nested_too_deeply() {
  fail(Fault::too_large, "The input is nested more than {} deep. Name its parts.", kMaxNesting);
}

bool is_letter_name(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_first_of("_'0123456789"));
  return stem.size() == 1 || is_greek_name(stem);
}

bool is_greek_name(std::string_view name) {
  return name != "omicron" &&
         (is_word_of(name, kGreek) || is_word_of(name, "Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega"));
}

}  // namespace reckon
