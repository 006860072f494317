#include "server/engines/wolfram_text/lexer.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/failure.h"
#include "base/text.h"

namespace reckon::wolfram {
namespace {

constexpr size_t kMaxNesting = 2000;
constexpr size_t kNone = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '$'; }
bool is_greek(char32_t code) { return code >= 0x391 && code <= 0x3F5; }

bool is_invisible(char32_t code) {
  return (code < ' ' && code != '\n' && code != '\t' && code != '\r') || (code >= 0x7F && code <= 0x9F) ||
         code == 0xAD || (code >= 0x200B && code <= 0x200F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x205F && code <= 0x206F) || (code >= 0xE000 && code <= 0xF8FF) ||
         (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF || code >= 0xE0000;
}

// The left side of an assignment that may come, within one pair of brackets.
struct Level {
  char close = 0;
  std::vector<std::string> names = {};
  bool has_operator = false;
  bool in_condition = false;  // After /;
  bool is_list = false;
};

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Lexed run() {
    while (at_ < text_.size()) {
      const size_t start = at_;
      if (take("(*")) {
        comment(start);
        result_.code += ' ';
        continue;
      }
      token();
      result_.code += text_.substr(start, at_ - start);
    }
    if (levels_.size() > 1) fail(Fault::bad_input, "A bracket is never closed. Add '{}'.", levels_.back().close);
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(std::string_view what, std::string_view advice) const {
    fail(Fault::denied, "The symbol filter refuses {}, at byte {}. {}", what, at_ + 1, advice);
  }

  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool take(std::string_view sign) { return text_.substr(at_).starts_with(sign) && (at_ += sign.size(), true); }

  void comment(size_t start) {
    for (int depth = 1; depth > 0;) {
      if (at_ >= text_.size()) fail(Fault::bad_input, "The comment at byte {} is never closed. Add '*)'.", start + 1);
      if (take("(*")) {
        ++depth;
      } else if (take("*)")) {
        --depth;
      } else {
        ++at_;
      }
    }
  }

  void token() {
    const char c = peek();
    if (c == ' ' || c == '\t' || c == '\r' || c == '\n') {
      ++at_;
      if (c != '\n' && c != '\r') return;
      // Where a statement may end, it also may not, so what follows is judged both ways.
      if (levels_.size() == 1 && after_operand_) levels_.back() = {};
      after_operand_ = after_operand_ && levels_.size() > 1;
      return;
    }
    if (c == '"') {
      string();
    } else if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      number();
    } else if (is_letter(c) || c == '\\' || static_cast<unsigned char>(c) >= 0x7F || c < ' ') {
      name();
    } else {
      return sign();
    }
    after_operand_ = true;
  }

  void string() {
    const size_t start = at_++;
    while (!take("\"")) {
      if (at_ >= text_.size()) fail(Fault::bad_input, "The string at byte {} is never closed. Add '\"'.", start + 1);
      if (peek() == '\\') {
        escape_in_string();
        continue;
      }
      const char32_t code = next_character(text_, at_).value_or(0);
      if (code == 0 || (code >= 0xF7C0 && code <= 0xF7CF)) refuse("this character", "Remove it.");
    }
  }

  void escape_in_string() {
    const char kind = peek(1);
    const size_t digits = kind == ':' ? 4 : kind == '.' ? 2 : kind == '|' ? 6 : is_digit(kind) ? 3 : 0;
    const std::string number(text_.substr(std::min(text_.size(), at_ + (is_digit(kind) ? 1 : 2)), digits));
    char* end = nullptr;
    const long code = std::strtol(number.c_str(), &end, is_digit(kind) ? 8 : 16);
    const bool whole =
        end == number.c_str() + digits && std::isxdigit(static_cast<unsigned char>(number.c_str()[0])) != 0;
    if (digits > 0 && (whole ? code == '"' || code == '\\' || (code >= 0xF7C0 && code <= 0xF7CF) : !is_digit(kind))) {
      refuse("this character escape", "Write the character itself.");
    }
    if (text_.substr(at_).starts_with("\\[Raw")) refuse("this character escape", "Write the character itself.");
    if (kind == '[') named_character();
    if (kind == '[') return;
    if (std::string_view("!()*<>\r\n").find(kind) != kNone)
      refuse("linear syntax or a line continuation", "Write a plain string.");
    at_ = std::min(at_ + 2, text_.size());
  }

  std::string_view named_character() {
    size_t end = at_ + 2;
    while (end < text_.size() && (is_letter(text_[end]) || is_digit(text_[end]))) ++end;
    if (end >= text_.size() || text_[end] != ']') refuse("this character name", "Write it as \\[Alpha].");
    const std::string_view name = text_.substr(at_ + 2, end - at_ - 2);
    at_ = end + 1;
    return name;
  }

  // Letters after ^^ may be digits, and are still taken for a name.
  void number() {
    while (is_digit(peek()) || peek() == '.') ++at_;
    if (take("`")) take("`");
    if (is_letter(peek()) && text_[at_ - 1] == '`') refuse("a context", "Use plain names.");
  }

  std::string ascii_name() {
    const size_t start = at_;
    while (is_letter(peek()) || is_digit(peek())) ++at_;
    return std::string(text_.substr(start, at_ - start));
  }

  void see(const std::string& symbol) {
    result_.symbols.insert(symbol);
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
      if (!level->in_condition && (level != levels_.rbegin() || level->names.empty())) level->names.push_back(symbol);
      if (!level->is_list || level - levels_.rbegin() > 8) break;
    }
  }

  // A character beyond ASCII ends a name here, so the parts on each side of it are judged as if they stood alone.
  void name() {
    if (is_letter(peek())) {
      // As the head of a pattern, or in Head[x] === Symbol, it makes no symbol.
      const std::string_view before = trim(text_.substr(at_ - std::min<size_t>(at_, 6), std::min<size_t>(at_, 6)));
      const bool is_head_of_pattern = at_ > 0 && text_[at_ - 1] == '_';
      if (at_ == 0 || text_[at_ - 1] != '#') take("System`");
      const std::string symbol = ascii_name();
      if (peek() == '`' || !is_letter(symbol.c_str()[0])) refuse("a context other than System`", "Use plain names.");
      const bool is_compared = (before.ends_with("===") || before.ends_with("=!=")) &&
                               (peek() == 0 || std::string_view(",])};").find(peek()) != kNone);
      if (symbol != "Symbol" || !(is_head_of_pattern || is_compared)) see(symbol);
      return;
    }
    if (peek() != '\\') {
      const size_t start = at_;
      const char32_t code = next_character(text_, at_).value_or(0);
      if (is_invisible(code)) refuse("an invisible or private character", "Remove it, or write its name, as \\[Rule].");
      return special(is_greek(code), text_.substr(start, at_ - start));
    }
    if (peek(1) != '[') refuse("an escape, linear syntax or a line continuation", "Write the characters themselves.");
    const std::string_view character = named_character();
    if (character.starts_with("Raw") || character.starts_with("Invisible") || character.find("Line") != kNone ||
        is_word_of(character, "Null Continuation NoBreak ParagraphSeparator")) {
      refuse("this character name", "Write the character itself.");
    }
    special(is_word_of(lower_case(character),
                       "alpha beta gamma delta epsilon theta kappa lambda mu nu rho sigma tau phi psi omega"),
            character);
  }

  void special(bool is_letter_like, std::string_view character) {
    static constexpr std::array<std::pair<std::string_view, const char*>, 6> kMeanings = {{{"Pi π", "Pi"},
                                                                                           {"Integral ∫", "Integrate"},
                                                                                           {"Sum ∑", "Sum"},
                                                                                           {"Product ∏", "Product"},
                                                                                           {"PartialD ∂", "D"},
                                                                                           {"Sqrt √", "Sqrt"}}};
    for (const auto& [spellings, symbol] : kMeanings) {
      if (is_word_of(character, spellings)) see(symbol);
    }
    levels_.back().has_operator |= !is_letter_like && !levels_.back().in_condition;
  }

  // These read the rest in a way of their own, so it must be a string or a plain word.
  void with_raw_operand(const char* symbol, std::string_view extra) {
    see(symbol);
    while (peek() == ' ') ++at_;
    if (peek() == '"') return;
    const size_t start = at_;
    while (is_letter(peek()) || is_digit(peek()) || extra.find(peek()) != kNone) ++at_;
    if (symbol[0] == 'I') {
      for (const std::string& part : split(text_.substr(start, at_ - start), '*')) see(part);
    }
    if (at_ == start || (at_ < text_.size() && std::string_view(";,]\r\n").find(peek()) == kNone)) {
      refuse("this short form", fmt::format("Write {}[...].", symbol));
    }
    after_operand_ = true;
  }

  void assignment(bool to_arguments) {
    Level& level = levels_.back();
    result_.targets.insert(level.names.begin(), level.names.end());
    result_.defines_operator |= to_arguments || level.has_operator;
    level = {.close = level.close, .is_list = level.is_list};
  }

  void bracket(char c) {
    if (const size_t kind = std::string_view("([{").find(c); kind != kNone) {
      if (levels_.size() > kMaxNesting) fail(Fault::too_large, "Brackets are nested at most 2000 deep.");
      levels_.back().has_operator |= c == '(' && !levels_.back().in_condition;
      levels_.push_back({.close = ")]}"[kind], .is_list = c == '{'});
      return;
    }
    if (levels_.back().close != c) fail(Fault::bad_input, "Nothing opens the '{}' at byte {}. Remove it.", c, at_);
    const bool has_operator = levels_.back().is_list && levels_.back().has_operator;
    levels_.pop_back();
    levels_.back().has_operator |= has_operator;
    after_operand_ = true;
  }

  void sign() {
    const bool follows_operand = std::exchange(after_operand_, false);
    Level& level = levels_.back();
    if (take("<<")) return with_raw_operand("Get", "`./_-");
    if (take(">>>")) return with_raw_operand("PutAppend", "`./_-");
    if (take(">>")) return with_raw_operand("Put", "`./_-");
    if (take("??") || (!follows_operand && take("?"))) return with_raw_operand("Information", "*");
    if (take("^:=") || take("^=")) return assignment(true);
    for (const std::string_view comparison : {"===", "=!=", "==", "!=", "<=", ">="}) {
      if (!take(comparison)) continue;
      level.has_operator |= !level.in_condition;
      return;
    }
    if (take(":=") || take("//=") || take("=") || take("+=") || take("-=") || take("*=") || take("/="))
      return assignment(false);
    if (take("/;")) {
      level.in_condition = true;
      return;
    }
    if (take("|>")) {
      after_operand_ = true;
      return;
    }
    const char c = text_[at_++];
    if (c == '`') refuse("a context", "Use plain names.");
    if (c == '%') see("Out");
    if (std::string_view("()[]{}").find(c) != kNone) return bracket(c);
    if (c == ';' || c == ',') {
      level = {.close = level.close, .has_operator = level.is_list && level.has_operator, .is_list = level.is_list};
      return;
    }
    after_operand_ = std::string_view("_#&%'").find(c) != kNone || (follows_operand && (c == '!' || c == '.'));
    level.has_operator |= !level.in_condition;
  }

  std::string_view text_;
  size_t at_ = 0;
  bool after_operand_ = false;
  std::vector<Level> levels_{1};
  Lexed result_;
};

}  // namespace

Lexed lex(std::string_view code) { return Lexer(without_byte_order_mark(code)).run(); }

}  // namespace reckon::wolfram
