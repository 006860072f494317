#include "server/engines/wolfram/values.h"

#include <map>

#include "base/failure.h"
#include "base/text.h"
#include "server/engines/wolfram_text/characters.h"
#include "server/engines/wolfram_text/lexer.h"

namespace reckon::wolfram {
namespace {

// Ours, then Wolfram's, for those whose conventions agree.
constexpr std::string_view kNames =
    "+ Plus,* Times,^ Power,list List,= Equal,!= Unequal,< Less,<= LessEqual,> Greater,>= GreaterEqual,and And,or "
    "Or,not Not,"
    "pi Pi,e E,i I,inf Infinity,true True,false False,euler_gamma EulerGamma,catalan_constant Catalan,log Log,abs Abs,"
    "sign Sign,floor Floor,ceil Ceiling,min Min,max Max,re Re,im Im,arg Arg,conj Conjugate,cbrt CubeRoot,"
    "factorial Factorial,binomial Binomial,harmonic HarmonicNumber,fibonacci Fibonacci,gamma Gamma,uppergamma Gamma,"
    "loggamma LogGamma,digamma PolyGamma,polygamma PolyGamma,beta Beta,zeta Zeta,polylog PolyLog,erf Erf,erfc "
    "Erfc,erfi Erfi,"
    "Ei ExpIntegralEi,expint ExpIntegralE,li LogIntegral,Si SinIntegral,Ci CosIntegral,fresnels FresnelS,fresnelc "
    "FresnelC,"
    "besselj BesselJ,bessely BesselY,besseli BesselI,besselk BesselK,airyai AiryAi,airybi AiryBi,elliptic_k EllipticK,"
    "elliptic_e EllipticE,elliptic_f EllipticF,elliptic_pi EllipticPi,appell_f1 AppellF1";

// More that come back with their meaning. The reader knows their arguments' order.
constexpr std::string_view kAlsoRead =
    "Sqrt Exp Log2 Log10 ProductLog Piecewise Mod Sinc Factorial2 HurwitzZeta SinhIntegral CoshIntegral "
    "Hypergeometric2F1 HypergeometricPFQ HeavisideTheta Rational";

const std::map<std::string, std::string>& shared_names() {
  static const std::map<std::string, std::string> names = [] {
    std::map<std::string, std::string> table;
    for (const std::string& pair : split(kNames, ','))
      table[pair.substr(0, pair.find(' '))] = pair.substr(pair.find(' ') + 1);
    for (const std::string& name : split("Sin Cos Tan Cot Sec Csc Sinh Cosh Tanh Coth Sech Csch", ' ')) {
      table[lower_case(name)] = name;
      table["a" + lower_case(name)] = "Arc" + name;
    }
    return table;
  }();
  return names;
}

// `rest` follows the head. With two arguments, Wolfram's Zeta is not the Hurwitz function.
bool keeps_meaning(const std::string& head, std::string_view rest) {
  int depth = 0;
  for (const char c : head == "Zeta" ? rest : "") {
    depth += c == '[' ? 1 : c == ']' ? -1 : 0;
    if (depth == 1 && c == ',') return false;
    if (depth == 0) break;
  }
  return is_word_of(head, kAlsoRead) ||
         std::ranges::any_of(shared_names(), [&head](const auto& pair) { return pair.second == head; });
}

std::string translated(const std::string& ours) {
  const auto found = shared_names().find(ours);
  if (found == shared_names().end()) fail(Fault::bad_input, "{} cannot be passed to Wolfram.", excerpt(ours));
  return found->second;
}

// Built-in names start with a capital, and an underscore makes a pattern.
std::string symbol(std::string_view name) {
  const bool plain = !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
                     std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0; });
  if (plain && (name[0] >= 'a' || (name.size() == 1 && !is_word_of(name, "C D E I K N O")))) return std::string(name);
  fail(Fault::bad_input, "Wolfram would misread the name '{}'. Use letters and digits, starting in lower case.",
       excerpt(name));
}

// Woxi misreads \:xxxx in code that is itself read from a string.
std::string literal(std::string_view text) { return in_standard_unicode(string_literal(text, true), true); }

std::string number(std::string text) {
  if (text.empty() || text.find_first_not_of("0123456789+-./e") != std::string::npos)
    fail(Fault::bad_input, "A number is malformed.");
  if (const size_t mark = text.find('e'); mark != std::string::npos)
    text.replace(mark, 1, text.find('.') == std::string::npos ? ".*^" : "*^");
  std::erase(text, '+');
  return "(" + text + ")";
}

std::string from_tree(const json::value& node) {
  const json::array& tree = node.as_array();
  const std::string head(tree.at(0).as_string());
  if (is_word_of(head, "number decimal symbol constant text")) {
    const std::string leaf(tree.at(1).as_string());
    return head == "symbol"     ? symbol(leaf)
           : head == "constant" ? translated(leaf)
           : head == "text"     ? literal(leaf)
                                : number(leaf);
  }
  std::vector<std::string> parts(tree.size() - 1);
  std::transform(tree.begin() + 1, tree.end(), parts.begin(), from_tree);
  return fmt::format("{}[{}]", head == "zeta" && parts.size() == 2 ? "HurwitzZeta" : translated(head),
                     join(parts, ", "));
}

std::string from_json(const json::value& value) {
  if (value.is_null() || value.is_bool()) return value.is_null() ? "Null" : value.get_bool() ? "True" : "False";
  if (value.is_number()) return number(to_json(value));
  if (value.is_string()) return literal(value.get_string());
  std::vector<std::string> parts;
  if (value.is_array()) {
    for (const json::value& item : value.get_array()) parts.push_back(from_json(item));
    return "{" + join(parts, ", ") + "}";
  }
  if (const json::value* tree = value.get_object().if_contains("$tree")) return from_tree(*tree);
  for (const auto& member : value.get_object()) {
    if (member.key() != "$order") parts.push_back(literal(member.key()) + " -> " + from_json(member.value()));
  }
  return "Association[" + join(parts, ", ") + "]";
}

}  // namespace

std::optional<std::string> as_formula(const std::string& text) {
  constexpr size_t kMachineDigits = 15;
  std::string formula;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[at])) != 0;
    while (is_number ? std::isdigit(static_cast<unsigned char>(text[at])) != 0 || text[at] == '.'
                     : std::isalnum(static_cast<unsigned char>(text[at])) != 0)
      ++at;
    const std::string word = text.substr(start, at - start);
    formula += word;
    if (word.empty()) {
      if (std::string_view(".$@&#;?:_|'`").find(text[at]) != std::string_view::npos || text.compare(at, 2, "**") == 0)
        return std::nullopt;
      formula += text[at++];
    } else if (!is_number) {
      if (text[at] == '[' && !keeps_meaning(word, std::string_view(text).substr(at))) return std::nullopt;
      const bool is_built_in = word.size() > 1 && word[0] <= 'Z' && text[at] != '[';
      if (is_built_in ? !is_word_of(word, "Pi Infinity True False EulerGamma Catalan GoldenRatio")
                      : is_word_of(word, "e i pi inf oo true false"))
        return std::nullopt;
    } else if (word.find('.') != std::string::npos) {
      // With fewer digits it would pass for an exact decimal.
      const size_t digits = std::ranges::count_if(word.substr(std::min(word.find_first_not_of("0."), word.size())),
                                                  [](char c) { return c != '.'; });
      if (text[at] == '`' && digits < kMachineDigits) return std::nullopt;
      formula.append(kMachineDigits - std::min(digits, kMachineDigits), '0');
      at = std::min(text.find_first_not_of("`0123456789.", at), text.size());
      if (text.compare(at, 2, "*^") != 0) continue;
      formula += 'e';
      at += 2;
    }
  }
  return formula;
}

std::optional<std::string> as_string(const std::string& text) {
  if (!text.starts_with('"')) return std::nullopt;
  std::string string;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') return at + 1 == text.size() ? std::optional(string) : std::nullopt;
    const size_t escape = text[at] == '\\' ? std::string_view("\"\\nrt").find(text[at + 1]) : std::string_view::npos;
    string += escape == std::string_view::npos ? text[at] : (++at, "\"\\\n\r\t"[escape]);
  }
  return std::nullopt;
}

std::string assignments(const json::object& vars) {
  std::string statements;
  for (const auto& var : vars) {
    const std::string value = from_json(var.value());
    for (const std::string& name : lex(value).symbols) {
      if (!vars.contains(name)) continue;
      fail(Fault::bad_input,
           "'{}' is both a name in 'vars' and a symbol in a value, which Wolfram would replace. Rename the var.",
           excerpt(name));
    }
    statements += fmt::format("{} = {};\n", symbol(var.key()), value);
  }
  return statements;
}

}  // namespace reckon::wolfram
