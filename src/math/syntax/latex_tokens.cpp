#include "math/syntax/latex_tokens.h"

#include <algorithm>
#include <map>

#include "base/failure.h"
#include "base/text.h"

namespace reckon {
namespace {

using Type = Token::Type;
using IsFunction = std::function<bool(std::string_view)>;

struct Span {
  size_t from = 0;
  size_t to = 0;
  bool empty() const { return from >= to; }
};

std::string_view plain_spelling(std::string_view command) {
  static const std::map<std::string_view, std::string_view> spellings = {
      {"cdot", "*"},        {"times", "*"},        {"ast", "*"},     {"div", "/"},         {"le", "<="},
      {"leq", "<="},        {"leqslant", "<="},    {"ge", ">="},     {"geq", ">="},        {"geqslant", ">="},
      {"ne", "!="},         {"neq", "!="},         {"lt", "<"},      {"gt", ">"},          {"to", "->"},
      {"rightarrow", "->"}, {"infty", "inf"},      {"land", "and"},  {"wedge", "and"},     {"lor", "or"},
      {"vee", "or"},        {"lnot", "not"},       {"neg", "not"},   {"bmod", "%"},        {"mod", "mod"},
      {"pmod", "mod"},      {"equiv", "="},        {"top", "T"},     {"%", "%"},           {"mid", "|"},
      {"vert", "|"},        {"lvert", "abs("},     {"rvert", ")"},   {"lfloor", "floor("}, {"rfloor", ")"},
      {"lceil", "ceil("},   {"rceil", ")"},        {"{", "["},       {"}", "]"},           {"varepsilon", "epsilon"},
      {"varphi", "phi"},    {"vartheta", "theta"}, {"hbar", "hbar"}, {"ell", "l"},         {"degree", "°"},
      {"Re", "re"},         {"Im", "im"},          {"partial", "d"}, {"bar", "conj"},      {"overline", "conj"}};
  const auto found = spellings.find(command);
  return found == spellings.end() ? "" : found->second;
}

// First pass: drops spacing and sizing, splits runs of letters, and spells simple commands.
class Flattener {
 public:
  Flattener(Tokens source, const IsFunction& is_function) : source_(std::move(source)), is_function_(is_function) {}

  Tokens run() {
    for (; at_ < source_.size(); ++at_) {
      const Token& token = source_[at_];
      if (token.type == Type::command) {
        command(token);
      } else if (token.type == Type::name && !is_word(token)) {
        for (size_t i = 0; i < token.text.size(); ++i)
          out_.push_back({Type::name, token.text.substr(i, 1), token.at + i, token.spaced && i == 0});
      } else if (!token.is("~")) {
        out_.push_back(token);
      }
    }
    return std::move(out_);
  }

 private:
  const Token& ahead(size_t count) const { return source_[std::min(at_ + count, source_.size() - 1)]; }

  bool is_word(const Token& token) const {
    const bool applied = ahead(1).is("(") || ahead(1).is_command("left") || ahead(1).is("^");
    return is_greek_name(token.text) || token.text.find('_') != std::string::npos ||
           is_word_of(token.text, "inf oo and or mod dir sin cos tan log ln") || (applied && is_function_(token.text));
  }

  void spell(std::string_view plain, size_t at) {
    for (Token& token : tokenize(plain, false)) {
      token.at = at;
      if (token.type != Type::end) out_.push_back(std::move(token));
    }
  }

  // The letters in the braces that follow, as one word.
  std::string braced_word() {
    std::string word;
    if (!ahead(1).is("{")) return ahead(1).type == Type::end ? "" : source_[++at_].text;
    for (at_ += 2; at_ + 1 < source_.size() && !source_[at_].is("}"); ++at_) word += source_[at_].text;
    if (at_ + 1 >= source_.size()) at_ = source_.size() - 2;
    return word;
  }

  void command(const Token& token) {
    const std::string& name = token.text;
    const bool bar_follows = ahead(1).is("|") || ahead(1).is_command("vert");
    if ((name == "left" || name == "right") && (bar_follows || ahead(1).is("."))) {
      ++at_;
      if (bar_follows) spell(name == "left" ? "abs(" : ")", token.at);
    } else if (name == " " || name == "\n" ||
               is_word_of(name,
                          ", ; : ! ( ) [ ] quad qquad left right big Big bigg Bigg bigl bigr Bigl Bigr displaystyle "
                          "textstyle limits")) {
      return;
    } else if (is_word_of(name, "mathrm operatorname text mathit mathbf textrm")) {
      if (std::string word = braced_word(); !word.empty())
        out_.push_back({Type::name, std::move(word), token.at, true});
    } else if (name == "begin" || name == "end") {
      out_.push_back({Type::command, name + ":" + braced_word(), token.at, true});
    } else if (const std::string_view plain = plain_spelling(name); !plain.empty()) {
      spell(plain, token.at);
    } else if (!is_word_of(name, "sqrt int sum prod lim binom") && (is_greek_name(name) || is_function_(name))) {
      out_.push_back({Type::name, name, token.at, true});
    } else {
      out_.push_back(token);
    }
  }

  Tokens source_;
  const IsFunction& is_function_;
  size_t at_ = 0;
  Tokens out_;
};

// Second pass: turns groups, fractions and big operators into brackets and calls.
class Translator {
 public:
  Translator(std::string_view input, Tokens source) : input_(input), source_(std::move(source)) { match_brackets(); }

  Tokens run() {
    translate({0, source_.size() - 1});
    out_.push_back(source_.back());
    return std::move(out_);
  }

 private:
  [[noreturn]] void error(size_t index, std::string_view problem) const {
    syntax_error(input_, source_[index].at, problem);
  }
  static bool is_environment(const Token& t, std::string_view side) {
    return t.type == Type::command && t.text.starts_with(side);
  }

  void match_brackets() {
    after_.resize(source_.size());
    std::vector<size_t> open;
    for (size_t i = 0; i < source_.size(); ++i) {
      const Token& t = source_[i];
      after_[i] = i + 1;
      if (t.is("(") || t.is("[") || t.is("{") || is_environment(t, "begin:")) open.push_back(i);
      if (open.size() > kMaxNesting) nested_too_deeply();
      if (!t.is(")") && !t.is("]") && !t.is("}") && !is_environment(t, "end:")) continue;
      if (open.empty()) error(i, "Nothing opens this bracket. Remove it.");
      if (source_[open.back()].is("{") != t.is("}")) error(i, "This does not match the bracket that is open.");
      after_[open.back()] = i + 1;
      open.pop_back();
    }
    if (!open.empty()) error(open.back(), "This is never closed. Add its closing bracket.");
  }

  void sign(std::string_view text) { out_.push_back({Type::sign, std::string(text), place_, false}); }
  void open_implied() { out_.push_back({Type::sign, "(", place_, false, true}); }
  void name(const std::string& text) { out_.push_back({Type::name, text, place_, true}); }

  void emit_call(const std::string& head, const std::vector<Span>& args) {
    open_implied();
    if (!head.empty()) name(head);
    sign("(");
    for (const Span& arg : args) {
      if (&arg != args.data()) sign(",");
      translate(arg);
    }
    sign(")");
    sign(")");
  }

  // The first index in the span, outside any bracket, at which `wanted` holds; else its end.
  size_t find(Span span, const std::function<bool(size_t)>& wanted) const {
    while (span.from < span.to && !wanted(span.from)) span.from = after_[span.from];
    return std::min(span.from, span.to);
  }

  // One TeX argument: a group or a single token.
  Span argument(Span& rest) {
    if (rest.empty()) error(rest.from - 1, "An argument in braces must follow this.");
    const size_t first = rest.from;
    rest.from = after_[first];
    return source_[first].is("{") ? Span{first + 1, rest.from - 1} : Span{first, rest.from};
  }

  std::pair<Span, Span> limits(Span& rest) {
    std::pair<Span, Span> bounds;
    while (!rest.empty() && (source_[rest.from].is("_") || source_[rest.from].is("^"))) {
      Span& bound = source_[rest.from++].is("_") ? bounds.first : bounds.second;
      bound = argument(rest);
    }
    return bounds;
  }

  // A big operator takes one term, and later ones too as long as they use its variable.
  Span body(Span& rest, const std::string& variable) {
    const auto stops = [this](size_t i) {
      return source_[i].type == Type::sign && is_word_of(source_[i].text, ", = == != < <= > >=");
    };
    const Span whole{rest.from, find(rest, stops)};
    const auto term_end = [&](size_t from) {
      return find({after_[from], whole.to}, [this](size_t i) {
        return (source_[i].is("+") || source_[i].is("-")) && !source_[i - 1].is("^") && !source_[i - 1].is("*");
      });
    };
    if (whole.empty()) error(rest.from - 1, "An expression must follow this.");
    size_t end = term_end(whole.from);
    for (size_t from = end; from < whole.to && !variable.empty(); from = term_end(from)) {
      if (source_[from + 1].type == Type::command && is_word_of(source_[from + 1].text, "sum prod lim int")) break;
      const auto uses = [&variable](const Token& t) { return t.is_name(variable); };
      if (std::any_of(&source_[from], &source_[term_end(from)], uses)) end = term_end(from);
    }
    rest.from = end;
    return {whole.from, end};
  }

  bool is_differential(size_t i) const { return source_[i].is_name("d") && source_[i + 1].type == Type::name; }

  void integral(size_t head, Span& rest) {
    const auto [lower, upper] = limits(rest);
    if (lower.empty() != upper.empty()) error(head, "Give both limits of the integral, or neither.");
    int inner = 0;
    size_t d = find(rest, [&](size_t i) {
      if (source_[i].is_command("int")) ++inner;
      return is_differential(i) && inner-- == 0;
    });
    Span integrand{rest.from, d};
    if (d + 1 < rest.to) {
      rest.from = d + 2;
    } else {  // The differential may be on top of a fraction.
      integrand = body(rest, "");
      for (d = integrand.from; d + 2 < integrand.to && !(is_differential(d) && source_[d + 2].is("}"));) ++d;
      if (d + 2 >= integrand.to) error(head, "End the integral with its differential, such as \\,dx.");
      hidden_ = d;
    }
    std::vector<Span> args = {integrand, {d + 1, d + 2}};
    if (!lower.empty()) args.insert(args.end(), {lower, upper});
    emit_call("integrate", args);
  }

  void indexed(size_t head, Span& rest) {
    const bool is_limit = source_[head].text == "lim";
    auto [lower, upper] = limits(rest);
    const size_t split = find(lower, [&](size_t i) { return source_[i].is(is_limit ? "->" : "="); });
    if (split >= lower.to || upper.empty() != is_limit) {
      error(head, is_limit ? "Write \\lim_{x \\to a}." : "Give both limits, as in \\sum_{k=1}^{n}.");
    }
    const Span operand = body(rest, source_[lower.from].text);
    std::vector<Span> args = {operand, {lower.from, split}, {split + 1, lower.to}};
    if (!is_limit) {
      args.push_back(upper);
      return emit_call(source_[head].text == "sum" ? "sum" : "product", args);
    }
    const size_t side = lower.to - (source_[lower.to - 1].is("}") ? 2 : 1);
    if (!source_[side].is("+") && !source_[side].is("-")) return emit_call("limit", args);
    args[2].to = side - (source_[side - 1].is("{") ? 1 : 0);
    if (source_[args[2].to - 1].is("^")) --args[2].to;
    emit_call("limit", args);
    out_.insert(out_.end() - 2, {{Type::sign, ",", place_, false}, {Type::text, source_[side].text, place_, false}});
  }

  void fraction(const std::string& head, Span& rest) {
    if (!rest.empty() && source_[rest.from].type == Type::number && source_[rest.from].text.size() == 2) {
      const Token digits = source_[rest.from++];  // \frac12
      for (Token token : tokenize(fmt::format(fmt::runtime(head == "binom" ? "binomial({}, {})" : "({}/{})"),
                                              digits.text[0], digits.text[1]),
                                  false)) {
        token.at = place_;
        if (token.type != Type::end) out_.push_back(token);
      }
      return;
    }
    Span top = argument(rest);
    Span bottom = argument(rest);
    if (head == "binom") return emit_call("binomial", {top, bottom});
    if (!top.empty() && top.from != hidden_ && source_[top.from].is_name("d") && bottom.to >= bottom.from + 2 &&
        is_differential(bottom.from)) {
      return derivative({top.from + 1, top.to}, {bottom.from + 1, bottom.to}, rest);
    }
    const auto whole = [this](Span span) {
      return span.to == span.from + 1 && source_[span.from].type == Type::number;
    };
    if (!out_.empty() && out_.back().type == Type::number && whole(top) && whole(bottom)) {
      error(top.from, "This could be a mixed number or a product. Write + or \\cdot before the fraction.");
    }
    open_implied();
    emit_call("", {top});
    sign("/");
    emit_call("", {bottom});
    sign(")");
  }

  void derivative(Span top, Span bottom, Span& rest) {
    const Span variable{bottom.from, bottom.from + 1};
    ++bottom.from;
    limits(top);
    const Span order = limits(bottom).second;
    if (!bottom.empty()) error(bottom.from, "For a mixed derivative, write diff(f, x, y).");
    const Span operand = top.empty() ? body(rest, "") : top;
    const bool sum_follows = rest.from + 1 < rest.to && (source_[rest.from].is("+") || source_[rest.from].is("-"));
    const bool derivative_follows = sum_follows && rest.from + 3 < rest.to && source_[rest.from + 3].is_name("d");
    if (top.empty() && sum_follows && after_[operand.from] < operand.to && !derivative_follows)
      error(rest.from, "The derivative could end here or go on. Put brackets around what it applies to.");
    std::vector<Span> args = {operand, variable};
    if (!order.empty()) args.push_back(order);
    emit_call("diff", args);
  }

  void root(Span& rest) {
    Span degree;
    if (!rest.empty() && source_[rest.from].is("[")) {
      degree = {rest.from + 1, after_[rest.from] - 1};
      rest.from = after_[rest.from];
    }
    const Span radicand = argument(rest);
    if (degree.empty()) return emit_call("sqrt", {radicand});
    if (degree.to == degree.from + 1 && source_[degree.from].text == "3") return emit_call("cbrt", {radicand});
    emit_call("root", {radicand, degree});
  }

  void environment(size_t head, Span& rest) {
    const std::string kind = source_[head].text.substr(6);
    if (!is_word_of(kind, "matrix pmatrix bmatrix vmatrix smallmatrix cases"))
      error(head, "Only matrix and cases environments are read.");
    rest.from = after_[head];
    const bool pairs = kind == "cases" &&
                       find({head + 1, rest.from - 1}, [this](size_t i) { return source_[i].is("&"); }) < rest.from - 1;
    if (kind == "vmatrix" || pairs) name(pairs ? "piecewise" : "det");
    sign("(");
    if (!pairs) sign("[");
    for (Span rows{head + 1, rest.from - 1}; !rows.empty();) {
      Span row{rows.from, find(rows, [this](size_t i) { return source_[i].is_command("\\"); })};
      rows.from = row.to + 1;
      sign(kind == "cases" && !pairs ? "(" : "[");
      for (size_t cell = 0; !row.empty(); row.from = cell + 1) {
        cell = find(row, [this](size_t i) { return source_[i].is("&"); });
        if (source_[row.from].is_name("if")) ++row.from;
        source_[row.from].is_name("otherwise") ? name("true") : translate({row.from, cell});
        if (cell < row.to) sign(",");
      }
      sign(kind == "cases" && !pairs ? ")" : "]");
      sign(",");
    }
    if (!pairs) sign("]");
    sign(")");
  }

  // x_1 and x_{max} are names, a_{n+1} is a(n + 1), and \log_b is log_b.
  void subscript(size_t mark, Span& rest) {
    if (out_.empty() || out_.back().type != Type::name) error(mark, "A subscript must follow a name.");
    const Span index = argument(rest);
    const auto plain = [](const Token& t) {
      return t.type == Type::name || (t.type == Type::number && t.text.find('.') == std::string::npos);
    };
    if (!std::all_of(&source_[index.from], &source_[index.to], plain)) {
      if (out_.back().text == "log") error(mark, "For this base, write \\frac{\\log x}{\\log b}.");
      return emit_call("", {index});
    }
    out_.back().text += '_';
    for (size_t i = index.from; i < index.to; ++i) out_.back().text += source_[i].text;
  }

  void command(size_t head, Span& rest) {
    const std::string& word = source_[head].text;
    if (is_word_of(word, "frac dfrac tfrac cfrac")) return fraction("frac", rest);
    if (is_word_of(word, "binom dbinom tbinom")) return fraction("binom", rest);
    if (word == "sqrt") return root(rest);
    if (word == "int") return integral(head, rest);
    if (is_word_of(word, "sum prod lim")) return indexed(head, rest);
    if (word.starts_with("begin:")) return environment(head, rest);
    error(head, fmt::format("\\{} is not read. Write this part in plain notation.", excerpt(word, 30)));
  }

  void translate(Span rest) {
    if (++depth_ > kMaxNesting) nested_too_deeply();
    while (!rest.empty()) {
      const size_t index = rest.from++;
      const Token& token = source_[index];
      place_ = token.at;
      const size_t close = after_[index] - 1;
      if (index == hidden_) {
        if (!source_[index - 1].is("{")) sign("*");
        out_.push_back({Type::number, "1", place_, true});
        ++rest.from;
      } else if (token.type == Type::command) {
        command(index, rest);
      } else if (token.is("_")) {
        subscript(index, rest);
      } else if (Span raised = rest;
                 token.is("^") && !rest.empty() && source_[argument(raised).from].is_command("circ")) {
        rest = raised;
        sign("°");
      } else if (token.is("{") ||
                 (token.is("[") && close > index + 1 && !source_[index + 1].is("[") &&
                  find({index + 1, close}, [this](size_t i) { return source_[i].is(","); }) == close)) {
        rest.from = close + 1;
        sign("(");
        translate({index + 1, close});
        sign(")");
      } else {
        out_.push_back(token);
      }
    }
    --depth_;
  }

  std::string_view input_;
  Tokens source_;
  std::vector<size_t> after_;  // The index past each token, or past all that it opens.
  size_t hidden_ = SIZE_MAX;   // A differential on top of a fraction, which stands for 1.
  size_t place_ = 0;
  int depth_ = 0;
  Tokens out_;
};

}  // namespace

bool looks_like_latex(std::string_view input) {
  bool quoted = false;
  for (size_t i = 0; i < input.size(); ++i) {
    const char c = input[i];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++i;
    if (!quoted && (c == '\\' || c == '$' || (c == '{' && i > 0 && (input[i - 1] == '^' || input[i - 1] == '_'))))
      return true;
  }
  return false;
}

Tokens latex_tokens(std::string_view input, const IsFunction& is_function) {
  std::string bare(input);
  std::ranges::replace(bare, '$', ' ');
  return Translator(input, Flattener(tokenize(bare, true), is_function).run()).run();
}

}  // namespace reckon
