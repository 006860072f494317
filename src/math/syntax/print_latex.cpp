#include <algorithm>

#include "base/text.h"
#include "math/syntax/print_latex.h"
#include "math/syntax/tokens.h"
#include "math/term/algebra.h"
#include "math/term/constructs.h"
#include "math/term/folds.h"
#include "math/term/functions.h"
#include "math/term/layout.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) out += '\\';
    out += c == '\\' ? "\\textbackslash{}" : c == '^' ? "\\^{}" : c == '~' ? "\\~{}" : std::string_view(&c, 1);
  }
  return out;
}

std::string symbol(std::string_view name) {
  if (name.size() == 1 && std::isalpha(static_cast<unsigned char>(name[0])) != 0) return std::string(name);
  const size_t primes = std::min(name.find('\''), name.size());
  if (primes < name.size()) return symbol(name.substr(0, primes)).append(name.substr(primes));
  const size_t split = name.find_first_of("_0123456789", 1);
  if (split != std::string_view::npos && split + (name[split] == '_' ? 1 : 0) < name.size()) {
    return symbol(name.substr(0, split)) + "_{" + escaped(name.substr(split + (name[split] == '_' ? 1 : 0))) + "}";
  }
  if (is_greek_name(name)) return "\\" + std::string(name);
  return name.size() == 1 ? escaped(name) : "\\mathit{" + escaped(name) + "}";
}

std::string bracketed(const std::string& inner) { return "\\left(" + inner + "\\right)"; }

std::string joined(const Exprs& items, std::string_view separator) {
  std::vector<std::string> parts(items.size());
  std::ranges::transform(items, parts.begin(), to_latex);
  return join(parts, separator);
}

std::string product(const Exprs& factors, bool alone) {
  if (factors.empty()) return "1";
  std::string out;
  for (const Expr& factor : factors) {
    std::string part = to_latex(factor);
    const bool reaches_on = is_fold(factor) && &factor != &factors.back();
    if (reaches_on || ((factor.is(Kind::add) || part.starts_with('-')) && !(alone && factors.size() == 1)))
      part = bracketed(part);
    if (!out.empty()) out += std::isdigit(static_cast<unsigned char>(part[0])) != 0 ? " \\cdot " : " ";
    out += part;
  }
  return out;
}

std::string unsigned_fraction(const Fraction& fraction) {
  if (fraction.below.empty()) return product(fraction.above, false);
  return "\\frac{" + product(fraction.above, true) + "}{" + product(fraction.below, true) + "}";
}

std::string sum(const Exprs& terms) {
  std::string out;
  for (const Expr& term : terms) {
    const Fraction fraction = as_fraction(term);
    out += out.empty() ? (fraction.negative ? "-" : "") : fraction.negative ? " - " : " + ";
    out += unsigned_fraction(fraction);
  }
  return out;
}

bool has_command(const Expr& e) {
  return e.is(Kind::call) && is_word_of(e.name(), "sin cos tan cot sec csc sinh cosh tanh coth log arg min max gcd");
}

std::string power(const Expr& e) {
  const Expr& base = e[0];
  if (!e.is_exp() && e[1].is_number()) {
    if (e[1].value() < 0) return sum({e});
    if (!e[1].is_integer() && e[1] == rational(1, 2)) return "\\sqrt{" + to_latex(base) + "}";
    if (e[1].is_integer() && has_command(base)) {
      return fmt::format("\\{}^{{{}}}{}", base.name(), to_latex(e[1]), bracketed(joined(base.args(), ", ")));
    }
  }
  const bool simple = base.is(Kind::symbol) || is_indexed_name(base) || base.is(Kind::constant) ||
                      (base.is_integer() && base.value() >= 0);
  return (simple ? to_latex(base) : bracketed(to_latex(base))) + "^{" + to_latex(e[1]) + "}";
}

std::string list_or_matrix(const Expr& e) {
  const auto is_row = [&e](const Expr& row) {
    return row.is_list() && row.size() > 0 && row.size() == e[0].size() && std::ranges::all_of(row.args(), is_scalar);
  };
  if (e.size() == 0 || !std::ranges::all_of(e.args(), is_row)) return "\\left[" + joined(e.args(), ",\\ ") + "\\right]";
  std::vector<std::string> rows;
  for (const Expr& row : e.args()) rows.push_back(joined(row.args(), " & "));
  return "\\begin{pmatrix}" + join(rows, " \\\\ ") + "\\end{pmatrix}";
}

std::string from_pattern(std::string_view pattern, const Expr& e) {
  std::string out;
  for (size_t i = 0; i < pattern.size(); ++i) {
    out += pattern[i] == '#'   ? to_latex(e[pattern[++i] - '1'])
           : pattern[i] == '@' ? joined(e.args(), ", ")
                               : std::string(1, pattern[i]);
  }
  return out;
}

std::string big_operator(const Expr& written) {
  const std::string term = to_latex(written[0]);
  return fmt::format("\\{}_{{{}={}}}^{{{}}} {}", written.is_named("sum") ? "sum" : "prod", to_latex(written[1]),
                     to_latex(written[2]), to_latex(written[3]),
                     written[0].is(Kind::add) || term.starts_with('-') ? bracketed(term) : term);
}

std::string function(const Expr& e) {
  static const std::map<std::string, std::string_view> patterns = {{"=/2", "#1 = #2"},
                                                                   {"!=/2", R"(#1 \ne #2)"},
                                                                   {"</2", "#1 < #2"},
                                                                   {"<=/2", R"(#1 \le #2)"},
                                                                   {">/2", "#1 > #2"},
                                                                   {">=/2", R"(#1 \ge #2)"},
                                                                   {"not/1", R"(\lnot\left(#1\right))"}};
  const std::string& name = e.name();
  if (e.is_list()) return list_or_matrix(e);
  if (construct::is_defined_call(e)) return function(Expr::raw(Kind::call, e.args(), name.substr(1)));
  if (const std::optional<Expr> written = in_written_form(e))
    return is_fold(e) ? big_operator(*written) : function(*written);
  if (is_indexed_name(e)) return symbol(name.substr(0, name.size() - 1)) + "_{" + joined(e.args(), ", ") + "}";
  if (const Function* record = find_function(e);
      record != nullptr && !record->latex.empty() && e.size() == record->least)
    return from_pattern(record->latex, e);
  if (const auto found = patterns.find(name + "/" + std::to_string(e.size())); found != patterns.end()) {
    return from_pattern(found->second, e);
  }
  std::vector<std::string> parts;
  if (name == "and" || name == "or") {
    for (const Expr& part : e.args()) parts.push_back(part.is_call("or") ? bracketed(to_latex(part)) : to_latex(part));
    return join(parts, name == "and" ? " \\land " : " \\lor ");
  }
  if (name == "piecewise") {
    for (size_t i = 0; i + 1 < e.size(); i += 2) parts.push_back(to_latex(e[i + 1]) + " & " + to_latex(e[i]));
    parts.push_back(to_latex(e.args().back()) + " & \\text{otherwise}");
    return "\\begin{cases}" + join(parts, " \\\\ ") + "\\end{cases}";
  }
  const std::string arguments = joined(e.args(), ", ");
  if (name == "factorial") return (e[0].size() == 0 ? arguments : bracketed(arguments)) + "!";
  const bool letter = name.size() == 1 || name[1] == '\'';
  return (has_command(e) ? "\\" + name
          : letter       ? name
                         : "\\operatorname{" + escaped(name) + "}") +
         bracketed(arguments);
}

std::string constant(const std::string& name) {
  static const std::map<std::string, std::string> forms = {
      {"pi", "\\pi"}, {"inf", "\\infty"}, {"euler_gamma", "\\gamma"}, {"catalan_constant", "G"},
      {"e", "e"},     {"i", "i"}};
  const auto found = forms.find(name);
  return found != forms.end() ? found->second : "\\text{" + name + "}";
}

}  // namespace

std::string to_latex(const Expr& e) {
  switch (e.kind()) {
    case Kind::number:
      if (const std::optional<long> small = e.small_integer()) return std::to_string(*small);
      return e.is_integer() ? e.value().get_str() : sum({e});
    case Kind::decimal: {
      const DecimalDigits digits = decimal_digits(e.value(), e.digits());
      return (digits.negative ? "-" : "") + digits.mantissa +
             (digits.exponent != 0 ? fmt::format(" \\times 10^{{{}}}", digits.exponent) : "");
    }
    case Kind::constant:
      return constant(e.name());
    case Kind::symbol:
      return symbol(e.name());
    case Kind::text:
      return "\\text{" + escaped(e.name()) + "}";
    case Kind::pow:
      return power(e);
    case Kind::mul:
      return sum({e});
    case Kind::add:
      return sum(terms_in_reading_order(e));
    case Kind::call:
      break;
  }
  return function(e);
}

}  // namespace reckon
