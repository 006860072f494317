// The characters of LaTeX, which may stand among plain calls, as in solve($x^2 = 2$, x).
#include <utility>

#include "base/failure.h"
#include "base/text.h"
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

constexpr std::string_view kBlank = " \t\r\n\f\v";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_alphabetic(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

class Scanner {
 public:
  Scanner(std::string_view input, const IsFunction& is_function, const Names& values)
      : input_(input),
        is_function_(is_function),
        values_(values),
        end_(input.size()),
        is_program_(has_statements()),
        has_rows_(input.find("\\\\") != std::string_view::npos) {}

  Tokens run() {
    scan_to(input_.size());
    if (!dollars_.empty()) {  // With no partner, they are prices.
      std::erase_if(out_, [this](const Token& t) { return t.type == Type::command && input_[t.at] == '$'; });
    }
    start_ = input_.size();
    emit(Type::end, "");
    return std::move(out_);
  }

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < end_ ? input_[at_ + ahead] : '\0'; }
  std::string_view rest(size_t from) const { return input_.substr(from, end_ - from); }
  std::string_view after_blanks(size_t from) const {
    return rest(std::min(input_.find_first_not_of(kBlank, from), end_));
  }
  bool accept(std::string_view text) { return rest(at_).starts_with(text) && (at_ += text.size(), true); }
  bool in_math() const { return environments_ > 0; }
  bool follows_operand() const { return !out_.empty() && !spaced_ && ends_operand(out_.back()); }
  void emit(Type type, std::string_view text) {
    out_.push_back({type, std::string(text), start_, std::exchange(spaced_, false)});
  }

  bool has_statements() const {
    for (size_t i = 1; i < input_.size(); ++i) {
      if (input_[i] == ';' && input_[i - 1] != '\\') return true;
    }
    return false;
  }

  void scan_to(size_t end) {
    const size_t outer = std::exchange(end_, end);
    while (at_ < end_) {
      start_ = at_;
      const char c = peek();
      if (kBlank.find(c) != std::string_view::npos || c == '~') {
        if (c == '\n' && !in_math() && follows_line()) emit(Type::command, "linebreak");
        ++at_;
        spaced_ = true;
      } else if (is_digit(c) || (c == '.' && point_is_decimal())) {
        number();
      } else if (is_alphabetic(c)) {
        letters();
      } else if (c == '\\') {
        command();
      } else if (c == '$') {
        dollar();
      } else if (c == '"' || (c == '\'' && !in_math() && !follows_operand())) {
        quoted(c);
      } else if (is_ascii(c)) {
        sign(c);
      } else {
        unicode();
      }
    }
    end_ = outer;
  }

  // Only a break between statements of a program could mean anything.
  bool follows_line() const { return brackets_ == 0 && !out_.empty() && ends_operand(out_.back()); }

  // What the plain notation makes of the input from `start_` to here.
  Tokens plain_tokens() const {
    Tokens tokens;
    try {
      tokens = tokenize(input_.substr(start_, at_ - start_));
    } catch (const Failure& failure) {
      const std::string_view message = failure.what();
      syntax_error(input_, start_, message.substr(message.rfind('\n') + 1));
    }
    tokens.pop_back();
    return tokens;
  }

  void quoted(char quote) {
    for (++at_; at_ < end_ && peek() != quote;) at_ += peek() == '\\' ? 2 : 1;
    at_ = std::min(at_ + 1, end_);
    for (const Token& token : plain_tokens()) emit(token.type, token.text);
  }

  void unicode() {
    if (accept("′") || accept("’")) return emit(Type::sign, "'");
    if (accept("…") || accept("⋯")) return emit(Type::command, "dots");
    if (accept("∈")) return emit(Type::command, "in");
    const bool lowered = rest(at_).starts_with("\xE2\x82") && follows_operand() && out_.back().type == Type::name;
    if (lowered) {  // A lowered digit is part of the name before it.
      start_ = out_.back().at;
      spaced_ = out_.back().spaced;
      out_.pop_back();
    }
    while (!is_ascii(peek())) ++at_;
    const Tokens tokens = plain_tokens();
    if (tokens.size() > 2 && tokens[0].is("(") && tokens[2].is("/") && !out_.empty() && is_whole_number(out_.back()))
      syntax_error(input_, start_, "This could be a mixed number or a product. Write + or * before the fraction.");
    for (const Token& token : tokens) emit(token.type, token.text);
  }

  bool point_is_decimal() const {
    if (!out_.empty() && is_command_of(out_.back(), "left right")) return false;
    const std::string_view next = rest(at_ + 1);
    return is_digit(peek(1)) || next.starts_with("\\overline") || next.starts_with("\\bar") ||
           (peek(1) == '(' && at_ > start_);
  }

  void number() {
    const bool prefixed = !in_math() && peek() == '0' && (peek(1) == 'x' || peek(1) == 'b') && is_digit(peek(2));
    while (is_digit(peek()) || (prefixed && is_alphabetic(peek()))) ++at_;
    if (peek() == '.' && point_is_decimal()) {
      for (++at_; is_digit(peek());) ++at_;
    }
    std::string text(input_.substr(start_, at_ - start_));
    if (text == ".") text = "0.";
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1))) {
      text += 'e';
      for (++at_; is_digit(peek());) text += input_[at_++];
    }
    emit(Type::number, text);
  }

  // A name of the plain notation, such as is_prime, log10 or np.sinc.
  std::string_view identifier() const {
    constexpr size_t kLongestName = 64;  // Keeps the scan linear.
    size_t size = 1;
    while (size < kLongestName && (is_alphabetic(peek(size)) || is_digit(peek(size)) || peek(size) == '_' ||
                                   (peek(size) == '.' && size > 1 && is_alphabetic(peek(size + 1))))) {
      ++size;
    }
    return input_.substr(at_, size);
  }

  bool is_plain_name(std::string_view name) {
    const std::string_view next = after_blanks(at_ + name.size());
    if (name.size() == 1 || name.back() == '_' || name[1] == '_') return false;
    const bool starts_statement = out_.empty() || out_.back().is(";");
    if (is_program_ && starts_statement && (next.starts_with('=') || next.starts_with(":="))) defined_.insert(name);
    if (defined_.contains(name) || values_.contains(name)) return true;
    if (in_math() && name.size() == 2) return false;  // qr(p + 1) is a product.
    const bool after_formula = math_has_closed_ && !in_math() && name.size() > 2;
    return after_formula || ((next.starts_with('(') || next.starts_with("\\left")) && is_function_(name));
  }

  bool is_word(std::string_view run) const {
    const std::string_view next = rest(at_ + run.size());
    if (!out_.empty() && out_.back().is("_") && is_word_of(run, "max min avg eff net ref rms tot total in out"))
      return true;
    if (is_word_of(run, "in if")) return spaced_ && next.starts_with(' ') && !in_math() && braces_ == 0;
    if (is_greek_name(run)) return run != "xi" || !in_math();
    return is_word_of(run,
                      "inf oo and or not xor iff implies for else true false mod dir modulus sin cos tan cot sec csc "
                      "log ln exp") ||
           (run.size() > 2 && next.starts_with('^') && is_function_(run));
  }

  void letters() {
    size_t size = 1;
    while (is_alphabetic(peek(size))) ++size;
    std::string_view word = identifier();
    if (!is_plain_name(word)) word = is_word(input_.substr(at_, size)) ? input_.substr(at_, size) : "";
    if (!word.empty()) {
      at_ += word.size();
      return emit(Type::name, word);
    }
    for (; size > 0; --size) {
      start_ = at_;
      spaced_ |= peek() == 'j';  // Python's 5j is not LaTeX.
      emit(Type::name, input_.substr(at_++, 1));
    }
  }

  // 6!=720 is a factorial, as TeX sets it. But none is 0, and outside a formula x!=y is code.
  bool is_factorial() const {
    const std::string_view right = after_blanks(at_ + 2);
    if (!follows_operand() || (right.starts_with('0') && !right.starts_with("0."))) return false;
    return in_math() || is_whole_number(out_.back()) || is_sign_of(out_.back(), ") !") ||
           is_name_of(out_.back(), "n k m");
  }

  void sign(char c) {
    if (accept("...")) return emit(Type::command, "dots");
    if (rest(at_).starts_with("{\\rm ")) {
      const std::string_view group = characters(raw_argument());
      return emit(Type::command, "text:" + std::string(group.substr(group.find(' '))));
    }
    if (accept("**")) return emit(Type::sign, "^");
    const bool aligns = in_math() || has_rows_ || peek(1) == '=';
    if (!aligns && (accept("&&") || accept("&"))) return emit(Type::name, "and");
    if (!in_math() && spaced_ && accept("|| ")) return emit(Type::name, "or");
    for (const std::string_view pair : {"<=>", "==", "!=", "<=", ">=", "=>", "->", ":=", "//"}) {
      if ((pair != "!=" || (peek(1) == '=' && !is_factorial())) && accept(pair)) return emit(Type::sign, pair);
    }
    braces_ += c == '{' ? 1 : c == '}' ? -1 : 0;
    if (braces_ > kMaxNesting) nested_too_deeply();
    brackets_ += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    const bool known = std::string_view("+-*/^%!=<>()[]{},|'.@&_;:").find(c) != std::string_view::npos;
    const std::string text(1, input_[at_++]);
    known ? emit(Type::sign, text) : emit(Type::command, "text:" + text);
  }

  void delimit(bool opens, std::string_view environment) {
    environments_ += opens ? 1 : -1;
    math_has_closed_ |= !opens && environment == "math";
    emit(Type::command, (opens ? "begin:" : "end:") + std::string(environment));
  }

  // In \fbox{$x$}, a dollar sign opens a formula within a formula.
  void dollar() {
    const bool closes = !dollars_.empty() && dollars_.back().braces == braces_;
    const bool doubled = (!closes || dollars_.back().doubled) && accept("$$");
    if (!doubled) ++at_;
    closes ? dollars_.pop_back() : dollars_.push_back({braces_, doubled});
    delimit(!closes, "math");
  }

  // The characters of the next argument, which are passed over.
  Span raw_argument() {
    at_ = end_ - after_blanks(at_).size();
    const size_t first = at_;
    if (!accept("{")) {
      if (accept("\\") && is_alphabetic(peek())) {
        while (is_alphabetic(peek())) ++at_;
      } else if (at_ < end_) {
        next_character(input_.substr(0, end_), at_);
      }
      return {first, at_};
    }
    for (int open = 1; open > 0; ++at_) {
      if (at_ >= end_) syntax_error(input_, first, "This is never closed. Add its closing bracket.");
      open += peek() == '{' ? 1 : peek() == '}' ? -1 : 0;
      if (peek() == '\\') ++at_;
    }
    return {first + 1, at_ - 1};
  }
  std::string_view characters(Span span) const { return input_.substr(span.from, span.size()); }

  // Words, with any formulas between dollar signs among them.
  void words() {
    const Span whole = raw_argument();
    const size_t resume = at_;
    bool formula = false;
    for (size_t from = whole.from; from <= whole.to; formula = !formula) {
      size_t to = from;
      while (to < whole.to && (input_[to] != '$' || input_[to - 1] == '\\')) ++to;
      if (formula) {
        at_ = from;
        scan_to(to);
      } else {
        emit(Type::command, "text:" + std::string(characters({from, to})));
      }
      from = to + 1;
    }
    at_ = resume;
  }

  // \mathrm{Re} and \mathit{mass} hold one word, but \mathrm{x + 1} holds a formula.
  void lettering(std::string_view font) {
    const size_t before = at_;
    const std::string_view word = trim(characters(raw_argument()));
    const auto in_word = [](char c) { return is_alphabetic(c) || is_digit(c) || c == '\\' || c == '_'; };
    const bool escapes_only = std::ranges::count(word, '\\') == std::ranges::count(word, '_');
    if (word.empty() || !is_alphabetic(word[0]) || !std::ranges::all_of(word, in_word) || !escapes_only) {
      at_ = before;
      if (font == "mathrm" && std::ranges::count(word, '\\') == 0 && std::ranges::any_of(word, is_alphabetic)) words();
      return;
    }
    std::string name(word);
    std::erase(name, '\\');
    spaced_ = true;
    const bool is_called = after_blanks(at_).starts_with('(') || after_blanks(at_).starts_with("\\left(");
    if (font == "operatorname" && !is_called && !is_function_(name) && !is_word_of(name, "d e i mod"))
      return emit(Type::command, font);
    font == "mathrm" ? emit(Type::command, "text:" + name) : emit(Type::name, name);
  }

  void environment(bool opens) {
    std::string_view name = trim(characters(raw_argument()));
    if (name.ends_with('*')) name.remove_suffix(1);
    if (opens && is_word_of(name, "array aligned gathered") && (accept("[t]") || accept("[b]") || accept("[c]")))
      spaced_ = true;
    if (opens && is_word_of(name, "array alignat alignedat")) {
      if (characters(raw_argument()).find_first_of("=<>+-") != std::string_view::npos)
        syntax_error(input_, start_, "Signs in the format of the columns are not read. Write them in each row.");
    }
    delimit(opens, name);
  }

  void row_end() {
    accept("*");
    if (peek() == '[') {  // A length such as [2pt], and not a row that starts with a bracket.
      const size_t unit = std::min(input_.find_first_not_of("0123456789.- ", at_ + 1), end_);
      if (unit > at_ + 1 && unit + 2 < end_ && input_[unit + 2] == ']' &&
          is_word_of(input_.substr(unit, 2), "pt em ex mm cm in")) {
        at_ = unit + 3;
      }
    }
    emit(Type::command, "\\");
  }

  void command() {
    for (++at_; is_alphabetic(peek());) ++at_;
    if (at_ == start_ + 1 && at_ < end_) next_character(input_.substr(0, end_), at_);
    const std::string_view name = input_.substr(start_ + 1, at_ - start_ - 1);
    if (is_word_of(name, "tag hspace vspace operatorname")) accept("*");
    if (name == "renewcommand" && after_blanks(at_).starts_with("{\\arraystretch}")) {
      raw_argument();
      raw_argument();
    } else if (is_word_of(name,
                          "tag label phantom hphantom vphantom hspace vspace color textcolor cancelto stackrel "
                          "overset underset")) {
      raw_argument();
      spaced_ = true;
    } else if (is_word_of(name, "text textrm textbf textit textsf textnormal textup mbox hbox")) {
      words();
    } else if (is_word_of(name, "mathrm mathit operatorname")) {
      lettering(name);
    } else if (name == "begin" || name == "end") {
      environment(name == "begin");
    } else if (is_word_of(name, "( [ ) ]")) {
      delimit(name == "(" || name == "[", "math");
    } else if (name == "\\" || name == "cr" || name == "newline") {
      row_end();
    } else {
      emit(Type::command, trim(name).empty() ? ";" : name);
    }
  }

  struct Dollar {
    int braces;
    bool doubled;
  };

  std::string_view input_;
  const IsFunction& is_function_;
  const Names& values_;
  size_t end_;
  bool is_program_;
  bool has_rows_;
  size_t at_ = 0;
  size_t start_ = 0;
  bool spaced_ = false;
  int braces_ = 0;
  int brackets_ = 0;
  int environments_ = 0;
  bool math_has_closed_ = false;
  std::vector<Dollar> dollars_;
  std::set<std::string_view> defined_;
  Tokens out_;
};

}  // namespace

Tokens scan(std::string_view input, const IsFunction& is_function, const Names& values) {
  return Scanner(input, is_function, values).run();
}

}  // namespace reckon::latex
