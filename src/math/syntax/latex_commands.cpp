// Commands that stand for a sign, a name or nothing.
#include <map>
#include <utility>

#include "base/text.h"
#include "math/syntax/latex_passes.h"

namespace reckon::latex {
namespace {

using Spellings = std::map<std::string, Tokens, std::less<>>;

// Rows of "spelling command command ...", where the spelling is one token of this type.
void add_rows(Spellings& spellings, Type type, std::string_view rows) {
  for (const std::string& row : split(rows, ';')) {
    const std::vector<std::string> words = split(row, ' ');
    for (size_t i = 1; i < words.size(); ++i) spellings[words[i]] = {{type, words[0], 0, false}};
  }
}

const Spellings& spellings() {
  static const Spellings all = [] {
    Spellings table;
    add_rows(table, Type::sign,
             "· cdot cdotp; × times; * ast; / div; <= le leq leqslant leqq; >= ge geq geqslant geqq; != ne neq; < lt; "
             "> gt; = equiv; ≈ approx; := coloneqq; : colon; -> to; ° degree; | mid vert; "
             "=> implies Rightarrow Longrightarrow therefore; <=> iff Leftrightarrow Longleftrightarrow; "
             "\\{ { lbrace; \\} } rbrace; [ lbrack langle; ] rbrack rangle; ) rvert rVert rfloor rceil");
    add_rows(table, Type::name,
             "inf infty; and land wedge; or lor vee; not lnot neg; mod mod pmod; T top intercal; epsilon varepsilon; "
             "phi varphi; theta vartheta; rho varrho; hbar hbar; l ell; re Re; im Im");
    add_rows(table, Type::command,
             "frac frac dfrac tfrac cfrac; binom binom dbinom tbinom; overline overline bar; quad quad qquad; "
             "brace underbrace overbrace; cancel cancel bcancel xcancel; sqrt sqrt; int int; sum sum; prod prod; "
             "lim lim; dot dot; dots dots ldots cdots dotsb dotsc dotsm vdots ddots; pm pm mp");
    for (const auto& [command, function] :
         {std::pair("lvert", "abs"), {"lVert", "norm"}, {"lfloor", "floor"}, {"lceil", "ceil"}}) {
      table[command] = {{Type::name, function, 0, false}, {Type::sign, "(", 0, false}};
    }
    table["notin"] = {{Type::name, "not", 0, true}, {Type::command, "in", 0, true}};
    return table;
  }();
  return all;
}

class Speller {
 public:
  Speller(const Tokens& source, const IsFunction& is_function)
      : source_(source),
        is_function_(is_function),
        has_congruence_(std::ranges::any_of(source, [](const Token& t) { return t.is_command("equiv"); })),
        has_limit_(std::ranges::any_of(source, [](const Token& t) { return t.is_command("lim"); })) {}

  Tokens run() {
    for (; at_ < source_.size(); ++at_) {
      const Token& token = source_[at_];
      spaced_ |= token.spaced;
      place_ = token.at;
      token.type == Type::command ? command(token.text) : emit(token.type, token.text);
    }
    return std::move(out_);
  }

 private:
  const Token& ahead(size_t count) const { return source_[std::min(at_ + count, source_.size() - 1)]; }
  bool last_is_command(std::string_view name) const { return !out_.empty() && out_.back().is_command(name); }
  void emit(Type type, std::string_view text) {
    out_.push_back({type, std::string(text), place_, std::exchange(spaced_, false)});
    has_relation_ |= is_relation(out_.back());
  }
  void name(std::string_view text) {
    spaced_ = true;
    emit(Type::name, text);
  }

  // \left and \right, which say whether a bar opens or closes, and which may have no bracket.
  void sized(bool opens, bool paired) {
    const Token& bracket = ahead(1);
    const bool bar = bracket.is("|") || is_command_of(bracket, "vert rvert");
    const bool double_bar = is_command_of(bracket, "| Vert");
    if (opens && paired) lefts_.push_back({out_.size(), bracket.is(".")});
    if (!opens && paired && !lefts_.empty()) {
      const Left left = lefts_.back();
      lefts_.pop_back();
      if (left.index < out_.size() && closes_specially(left, bracket, bar)) {
        ++at_;
        return;
      }
    }
    if (!opens && !paired && bar && ahead(2).is("_")) return;
    if (bar || double_bar || bracket.is(".")) ++at_;
    if (bar || double_bar) command(!opens ? "rvert" : bar ? "lvert" : "lVert");
  }

  struct Left {
    size_t index;
    bool blank;
  };

  // \left. F \right|_a^b is [F]_a^b, and one tall brace only marks a system or cases.
  bool closes_specially(const Left& left, const Token& bracket, bool bar) {
    const auto first = out_.begin() + static_cast<long>(left.index);
    if (left.blank && bar && is_sign_of(ahead(2), "_ ^")) {
      out_.insert(first, {Type::sign, "[", first->at, true});
      emit(Type::sign, "]");
      return true;
    }
    if (!is_tagged(out_.back(), "end:")) return false;
    if (left.blank) return is_command_of(bracket, "} rbrace");
    if (!bracket.is(".") || !first->is("\\{") || !is_tagged(first[1], "begin:")) return false;
    first[1].text = "begin:cases";
    out_.erase(first);
    return true;
  }

  void environment(std::string_view side, std::string_view kind) {
    if (is_word_of(kind, "dcases rcases")) kind = "cases";
    if (is_word_of(kind,
                   "math displaymath equation align aligned alignat alignedat flalign eqnarray gather gathered split "
                   "multline")) {
      kind = "rows";
    }
    if (kind == "rows" && side == "begin:") {  // Formulas side by side are rows.
      if (last_is_command("linebreak")) out_.pop_back();
      if (last_is_command("end:rows")) {
        out_.back().text = "\\";
        return;
      }
    }
    const bool separates = kind == "rows" && side == "end:" && !out_.empty() && is_sign_of(out_.back(), ", ;") &&
                           starts_operand(ahead(1)) && !is_tagged(ahead(1), "begin:");
    emit(Type::command, std::string(side).append(kind));
    if (separates) std::swap(out_.back(), out_[out_.size() - 2]);  // As in solve($x^2 = 2,$ x).
  }

  void words(const std::string& text) {
    std::string_view content = std::string_view(text).substr(text.find(':') + 1);
    content.remove_prefix(std::min(content.find_first_not_of(" ~,\n"), content.size()));
    content = content.substr(0, content.find_last_not_of(" ~,\n") + 1);
    const std::string word = lower_case(content);
    const bool in_subscript = !out_.empty() && (out_.back().is("_") || (out_.size() > 1 && out_.end()[-2].is("_")));
    const auto alphanumeric = [](unsigned char c) { return std::isalnum(c) != 0; };
    spaced_ = true;
    if (content.empty() || content == ".") {
      if (!trim(text.substr(text.find(':') + 1)).empty()) emit(Type::sign, content.empty() ? "," : ".");
    } else if (content.find_first_not_of("0123456789") == std::string_view::npos) {
      emit(Type::number, content);
    } else if (const bool is_label = in_subscript && std::ranges::all_of(content, alphanumeric);
               is_label || is_word_of(word, "and or not mod true false")) {
      name(is_label ? content : word);
    } else if (is_word_of(word, "so thus hence therefore")) {
      emit(Type::sign, "=>");
    } else if (is_word_of(content, "d e i") || (is_function_(content) && is_applied(content))) {
      name(content);
    } else {
      emit(Type::command, "text:" + std::string(content));
    }
  }

  // \text{min} and \text{sec} may be units, but not before an argument.
  bool is_applied(std::string_view function) const {
    const Token& next = ahead(ahead(1).is("}") || ahead(1).is_command(",") ? 2 : 1);
    return function.size() > 1 && (starts_operand(next) || is_command_of(next, "left {") ||
                                   (next.type == Type::command && is_greek_name(next.text)));
  }

  // A font changes nothing, and its braces around one token would hide that token.
  void font() {
    if (!ahead(1).is("{") || !ahead(3).is("}")) return;
    const Token& only = ahead(2);
    at_ += 3;
    only.type == Type::command ? command(only.text) : emit(only.type, only.text);
  }

  void number_set() {
    static const std::map<std::string_view, std::string_view> sets = {{"R", "real"}, {"Z", "integer"}};
    const bool braced = ahead(1).is("{") && ahead(3).is("}");
    const auto found = sets.find(ahead(braced ? 2 : 1).text);
    if (found == sets.end() || is_sign_of(ahead(braced ? 4 : 2), "^ _")) return emit(Type::command, "mathbb");
    at_ += braced ? 3 : 1;
    name(found->second);
  }

  // Plain % is a remainder before an operand or a spaced sign, but \% is so only before a number.
  void percent() {
    if (ahead(1).type == Type::number) return emit(Type::sign, "%");
    spaced_ = false;
    emit(Type::sign, "%");
    if (starts_operand(ahead(1)) || is_command_of(ahead(1), "left dfrac")) emit(Type::sign, "*");
  }

  void command(const std::string& word) {
    if (word.starts_with("text:")) return words(word);
    if (word.starts_with("begin:") || word.starts_with("end:")) {
      const size_t split = word.find(':') + 1;
      return environment(std::string_view(word).substr(0, split), std::string_view(word).substr(split));
    }
    if (is_word_of(word, "left bigl Bigl biggl Biggl")) return sized(true, word == "left");
    if (is_word_of(word, "right bigr Bigr biggr Biggr")) return sized(false, word == "right");
    if (is_word_of(word, "mathbf boldsymbol bm bold vec mathsf mathcal mathop mathbin mathrel")) return font();
    if (word == "mathbb") return number_set();
    if (word == "%") return percent();
    if (is_word_of(word, ", ; : > thinspace enspace space")) {
      spaced_ = true;
    } else if (is_word_of(word,
                          "! $ big Big bigg Bigg middle displaystyle textstyle scriptstyle limits nolimits nonumber "
                          "notag allowbreak strut mathstrut boxed fbox framebox qed checkmark")) {
      return;
    } else if (word == "|" || word == "Vert") {
      norm_is_open_ = !norm_is_open_;
      command(norm_is_open_ ? "lVert" : "rVert");
    } else if (word == "not" && (ahead(1).is("=") || is_command_of(ahead(1), "equiv in"))) {
      command(source_[++at_].text == "in" ? "notin" : "ne");
    } else if (word == "rightarrow" || word == "longrightarrow") {
      emit(Type::sign, has_relation_ && !has_limit_ ? "=>" : "->");
    } else if (word == "bmod") {
      has_congruence_ ? name("mod") : emit(Type::sign, "%");
    } else if (const auto found = spellings().find(word); found != spellings().end()) {
      for (const Token& token : found->second)
        token.type == Type::name ? name(token.text) : emit(token.type, token.text);
    } else {
      is_greek_name(word) ||
              (word.size() > 1 && !is_word_of(word, "in forall exists choose over prime root") && is_function_(word))
          ? name(word)
          : emit(Type::command, word);
    }
  }

  const Tokens& source_;
  const IsFunction& is_function_;
  bool has_congruence_;
  bool has_limit_;
  bool has_relation_ = false;  // So far.
  size_t at_ = 0;
  size_t place_ = 0;
  bool spaced_ = false;
  bool norm_is_open_ = false;
  std::vector<Left> lefts_;
  Tokens out_;
};

}  // namespace

Tokens spell_commands(const Tokens& source, const IsFunction& is_function) {
  return Speller(source, is_function).run();
}

}  // namespace reckon::latex
