#include "math/syntax/foreign_calls.h"

#include <algorithm>

#include "base/text.h"
#include "math/syntax/call_forms.h"
#include "math/syntax/dialects.h"
#include "math/syntax/foreign_objects.h"
#include "math/syntax/parse.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/facts.h"
#include "math/term/functions.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

constexpr size_t kMostFoldedBits = 4096;  // A number this long costs nothing to form while reading.
// A meaning may repeat an argument, so nested calls grow exponentially. This many more nodes are still quick to print.
constexpr size_t kMostAddedNodes = 1'000'000;
constexpr std::string_view kOutcome = "outcome";  // The mark of a test of SciPy's, whose parts have its order.

using Bindings = std::map<std::string, Expr>;

// The table's formulas are in our own notation. They outlive the request, so reading one is not counted against it.
const Expr& table_formula(const std::string& text, const Bindings& parameters = {}) {
  static std::map<std::string, Expr> trees;
  if (const auto known = trees.find(text); known != trees.end()) return known->second;
  const Unmetered free;
  Vocabulary vocabulary;
  for (const auto& parameter : parameters) vocabulary.values.insert(parameter.first);
  vocabulary.is_parameter = [](std::string_view, std::string_view key) {
    return is_word_of(key,
                      "population dir domain modulus residues moduli base m near mu equal_var paired alternative "
                      "correction ddof orthonormal style xscale yscale");
  };
  return trees[text] = parse(text, vocabulary).tree;
}

// What a parameter takes shows in its name.
bool names_variable(std::string_view name) { return is_word_of(name, "t s u"); }
bool names_scalar(std::string_view name) { return name.size() == 1 && name[0] >= 'a' && !is_word_of(name, "f t s u"); }
bool names_matrix(std::string_view name) { return name.size() == 1 && name[0] < 'a'; }
bool names_flat_list(std::string_view name) { return name.size() == 2 && name[1] == 's'; }
bool names_the_rest(const Expr& pattern) {
  return pattern.is(Kind::symbol) && is_word_of(pattern.name(), "constraints groups payments");
}
bool names_itself(std::string_view name) { return (name.size() > 1 && name[0] < 'a') || is_constant_name(name); }

bool is_assignment(const Expr& e) { return e.is_call(":=") || (e.is_call("=") && e[0].is(Kind::symbol)); }

bool is_written_constant(const Expr& e) {
  return !any_part(e, [](const Expr& part) {
    if (part.is(Kind::symbol)) return !is_constant_name(part.name()) && !is_word_of(part.name(), "E I");
    return part.is(Kind::call) && find_function(part) == nullptr;
  });
}

// These parameters take only what is written in one way.
std::optional<bool> is_written_as(const std::string& parameter, const Expr& arg) {
  const auto is_number = [](const Expr& e) { return written_number(e).has_value(); };
  if (parameter == "number") return is_number(arg);
  if (parameter == "numbers") return arg.is_list() && std::ranges::all_of(arg.args(), is_number);
  if (parameter == "constant") return is_written_constant(arg);
  if (parameter == "constants") return arg.is_list() && std::ranges::all_of(arg.args(), is_written_constant);
  if (parameter == "monomial") return arg.is(Kind::mul);
  if (parameter == "curve") return arg.is_call("=");
  if (parameter == "sample") return arg.is_list();
  if (is_word_of(parameter, "groups payments")) return std::ranges::none_of(arg.args(), is_assignment);
  if (parameter != "law") return std::nullopt;
  constexpr std::string_view kShortNames =
      "normal uniform exponential poisson student_t chi_squared geometric hypergeometric negative_binomial lognormal "
      "weibull cauchy discrete_uniform";
  return arg.is(Kind::call) &&
         (lower_case(arg.name()).ends_with("distribution") || is_word_of(arg.name(), kShortNames));
}

// Only what is written out shows its shape. So each meaning must fail for a value of a shape that it was not made for.
bool may_stand_for(const std::string& parameter, const Expr& arg) {
  if (arg.is(Kind::text)) return is_word_of(parameter, "side timing");
  if (arg.is_call(":=")) return false;
  if (arg.is_call("=")) {
    return parameter.ends_with("condition") ||
           is_word_of(parameter,
                      "equation equations motion recurrence rules formula equalities curve event constraints");
  }
  if (names_variable(parameter)) return arg.is(Kind::symbol);
  if (const std::optional<bool> fits = is_written_as(parameter, arg)) return *fits;
  const auto is_row = [](const Expr& item) { return foreign::unmarked(item).is_list(); };
  const bool is_nested = arg.is_list() && std::ranges::any_of(arg.args(), is_row);
  if (parameter == "rows") return is_nested;
  if (!arg.is_list()) return true;
  if (names_flat_list(parameter)) return !is_nested;
  return names_matrix(parameter) ? is_nested || std::ranges::all_of(arg.args(), &Expr::has_symbols)
                                 : !names_scalar(parameter);
}

// The arguments from the place of a last pattern that takes the rest become one list.
Exprs with_rest_gathered(const Exprs& patterns, Exprs args) {
  if (patterns.empty() || !names_the_rest(patterns.back()) || args.size() < patterns.size()) return args;
  const Exprs rest(args.begin() + std::ssize(patterns) - 1, args.end());
  args.erase(args.begin() + std::ssize(patterns), args.end());
  args.back() = raw_call("list", rest);
  return args;
}

bool fits_pattern(const Expr& pattern, const Expr& arg, Bindings& bound) {
  if (pattern.is(Kind::symbol) && !names_itself(pattern.name())) {
    bound[pattern.name()] = arg;
    if (pattern.name() == kOutcome) return foreign::is_marked(arg) && arg[2].name() == kOutcome;
    return may_stand_for(pattern.name(), foreign::unmarked(arg));
  }
  if (pattern.size() == 0) return pattern == arg;
  // The reader takes the x -> 0 of a limit for a named argument if the op has a parameter of that name.
  if (pattern.is_call("=") && arg.is_call(":="))
    return fits_pattern(pattern, raw_call("=", {Expr::symbol(arg[0].name()), arg[1]}), bound);
  if (pattern.kind() != arg.kind() || pattern.name() != arg.name()) return false;
  return std::ranges::equal(pattern.args(), with_rest_gathered(pattern.args(), arg.args()),
                            [&bound](const Expr& part, const Expr& own) { return fits_pattern(part, own, bound); });
}

Expr filled_in(const Expr& formula, const Bindings& bound) {
  if (formula.is(Kind::symbol)) {
    if (const auto found = bound.find(formula.name()); found != bound.end()) return found->second;
    if (is_word_of(formula.name(), "e i")) return Expr::constant(formula.name());  // A sum around it may bind i.
    if (is_constant_name(formula.name())) return formula;
    std::string local = formula.name();  // Of a comprehension, which must not capture a name in an argument.
    const auto is_taken = [&local](const auto& own) { return contains(own.second, Expr::symbol(local)); };
    while (std::ranges::any_of(bound, is_taken)) local += '1';
    return Expr::symbol(local);
  }
  if (formula.size() == 0) return formula;
  Exprs parts = mapped(formula.args(), [&bound](const Expr& e) { return filled_in(e, bound); });
  // The table is in our notation, where the items of any matrix are its rows.
  const std::optional<size_t> place = foreign::place_of_items(formula);
  if (place && !construct::is_generator(parts[*place]) && !parts[*place].is_list())
    parts[*place] = foreign::marked(parts[*place], foreign::kPlain);
  return Expr::raw(formula.kind(), std::move(parts), formula.name());
}

// The name of a parameter also picks the samples that it is tested on, which a reader of a message need not know.
std::string with_plain_parameters(std::string_view form) {
  constexpr std::string_view kFormulas =
      "polynomial fraction surface jump bowl cap signal transform formula path irrational objective pulse term image "
      "powers growth basin dome moment";
  std::string shown;
  while (!form.empty()) {
    const size_t end = std::max<size_t>(1, form.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    const std::string_view word = form.substr(0, end);
    form.remove_prefix(word.size());
    if (is_word_of(word, kFormulas) && !form.starts_with('(')) {
      shown += "f";
    } else if (is_word_of(word, "motion recurrence curve")) {
      shown += word == "curve" ? "equation" : "equations";
    } else {
      shown += is_word_of(word, "space unknowns") ? "variables" : word == "flow" ? "field" : word;
    }
  }
  return shown;
}

// Decided only by numbers that are written out.
std::optional<bool> holds_as_written(const Expr& condition) {
  if (is_relation(condition)) {
    const std::optional<Expr> left = written_number(condition[0]);
    const std::optional<Expr> right = written_number(condition[1]);
    return left && right ? decide(relation(condition.name(), *left, *right)) : std::nullopt;
  }
  if (!condition.is_among("and or")) return std::nullopt;
  const bool decisive = condition.is_call("or");
  std::optional<bool> whole = !decisive;
  for (const Expr& part : condition.args()) {
    const std::optional<bool> own = holds_as_written(part);
    if (own == decisive) return decisive;
    if (!own) whole.reset();
  }
  return whole;
}

// Our op may have become several calls around its first argument, and each gets the option.
Expr with_option(const Expr& e, const Expr& option, const Expr& first) {
  if (e == first) return e;
  Exprs args = e.args();
  args[0] = with_option(args[0], option, first);
  args.push_back(raw_call(":=", {Expr::text(option[0].name()), option[1]}));
  return raw_call(e.name(), std::move(args));
}

bool have_one_shape(const Expr& a, const Expr& b) {
  return a.is_list() == b.is_list() && (!a.is_list() || std::ranges::equal(a.args(), b.args(), have_one_shape));
}

class ForeignCall {
 public:
  ForeignCall(const std::string& name, SpellingRows spellings, bool square)
      : name_(name), spellings_(spellings), square_(square) {}

  Expr on(const Exprs& args) const {
    const std::optional<Expr> meant = if_listed(args);
    if (!meant) refuse_arguments();
    return *meant;
  }

  std::optional<Expr> if_listed(const Exprs& written) const {
    for (const Spelling& spelling : spellings_) {
      const std::optional<Exprs> placed = in_order_of_signature(spelling, written);
      if (!placed) continue;
      const Exprs& args = *placed;
      const std::optional<Bindings> bound = spelling.parameters ? match(spelling, args) : std::nullopt;
      if (!spelling.refusal.empty() && (bound || !spelling.parameters))
        fail(Fault::bad_input, "{} is not read{}. {}", name_, spellings_.size() > 1 ? " so" : "", spelling.refusal);
      const auto meant = bound ? meaning_of(spelling, *bound, args) : entry_by_entry(spelling, args);
      if (!meant) continue;
      if (meant->weight() > raw_call("list", args).weight() + kMostAddedNodes)
        fail(Fault::too_large, "Written in our functions, {} grows by over a million parts. Name its arguments first.",
             name_);
      return spelling.object.empty() ? *meant : foreign::marked(*meant, spelling.object);
    }
    return std::nullopt;
  }

 private:
  static bool takes_any_number(const Spelling& spelling) { return spelling.parameters->starts_with('*'); }

  static const Exprs& patterns_of(const Spelling& spelling) {
    return table_formula(fmt::format("[{}]", *spelling.parameters)).args();
  }

  static bool is_keyword(const Expr& pattern) { return pattern.is_call("=") && !names_variable(pattern[0].name()); }

  // The reader may have put our name of a parameter in place of the system's.
  bool has_key(const Expr& arg, const std::string& key) const {
    if (!is_assignment(arg)) return false;
    return arg[0].name() == key ||
           (arg.is_call(":=") && arg[0].name() == own_parameter_name(own_name(name_, square_), key, {}));
  }

  // As in Python, arguments with names go to their places, and defaults fill the others.
  std::optional<Exprs> in_order_of_signature(const Spelling& spelling, const Exprs& args) const {
    if (spelling.signature.empty()) return args;
    const auto first_named = std::ranges::find_if(args, is_assignment);
    Exprs placed(args.begin(), first_named);
    const std::vector<ForeignParameter> parameters = parameters_in(spelling.signature);
    if (placed.size() > parameters.size() || (!placed.empty() && parameters[placed.size() - 1].needs_key))
      return std::nullopt;
    size_t used = placed.size();
    for (const ForeignParameter& parameter : std::span(parameters).subspan(placed.size())) {
      const auto named =
          std::find_if(first_named, args.end(), [&](const Expr& e) { return has_key(e, parameter.key); });
      if (named == args.end() && parameter.fallback.empty()) return std::nullopt;
      placed.push_back(named == args.end() ? table_formula(parameter.fallback) : (*named)[1]);
      used += named == args.end() ? 0 : 1;
    }
    return used == args.size() ? std::optional(placed) : std::nullopt;
  }

  std::optional<Bindings> match(const Spelling& spelling, Exprs args) const {
    Bindings bound;
    if (takes_any_number(spelling)) {
      const std::string all(spelling.parameters->substr(1));
      const auto is_item = [&all](const Expr& arg) {
        return may_stand_for(all == "conditions" ? "condition" : "x", arg);
      };
      if (args.size() < 2 || !std::ranges::all_of(args, is_item)) return std::nullopt;
      return Bindings{{all, raw_call("list", args)}};
    }
    const Exprs& patterns = patterns_of(spelling);
    args = with_rest_gathered(patterns, std::move(args));
    if (patterns.size() != args.size()) return std::nullopt;
    for (size_t i = 0; i < patterns.size(); ++i) {
      if (!is_keyword(patterns[i])) {
        if (!fits_pattern(patterns[i], args[i], bound)) return std::nullopt;
        continue;
      }
      const auto named = std::ranges::find_if(args, [&](const Expr& e) { return has_key(e, patterns[i][0].name()); });
      if (named == args.end() || !fits_pattern(patterns[i][1], (*named)[1], bound)) return std::nullopt;
    }
    return bound;
  }

  static std::optional<Expr> meaning_of(const Spelling& spelling, const Bindings& bound, const Exprs& args) {
    const auto filled = [&bound](std::string_view text) {
      return filled_in(table_formula(std::string(text), bound), bound);
    };
    if (!spelling.exception.empty() && holds_as_written(filled(spelling.exception)) == true) return std::nullopt;
    const std::optional<bool> holds = spelling.condition.empty() ? true : holds_as_written(filled(spelling.condition));
    if (holds == false) return std::nullopt;
    Expr meant = spelling.renamed.empty() ? filled(spelling.meaning) : own_call(std::string(spelling.renamed), args);
    if (!spelling.option.empty()) meant = with_option(meant, table_formula(std::string(spelling.option)), args[0]);
    return holds
               ? meant
               : construct::make(construct::kUnderConditions, {meant, raw_call("list", {filled(spelling.condition)})});
  }

  // Wolfram and NumPy apply a function of numbers to each entry. They spread lists of different shapes differently.
  std::optional<Expr> entry_by_entry(const Spelling& spelling, const Exprs& args) const {
    const bool spreads =
        is_word_of(spelling.module, "Wolfram numpy scipy.special") || spelling.module.starts_with("scipy.stats");
    if (!spreads || !spelling.parameters || !spelling.refusal.empty() || takes_any_number(spelling))
      return std::nullopt;
    const Exprs& patterns = patterns_of(spelling);
    if (patterns.size() != args.size()) return std::nullopt;
    const auto is_spread = [&](size_t i) {
      return args[i].is_list() && patterns[i].is(Kind::symbol) && names_scalar(patterns[i].name());
    };
    std::optional<Expr> model;
    Exprs single = args;
    for (size_t i = 0; i < args.size(); ++i) {
      if (!is_spread(i)) continue;
      if (model && !have_one_shape(*model, args[i])) return std::nullopt;
      model = args[i];
      single[i] = 0;
    }
    if (!model || !match(spelling, single)) return std::nullopt;
    Exprs entries;
    for (size_t place = 0; place < model->size(); ++place) {
      for (size_t i = 0; i < args.size(); ++i) single[i] = is_spread(i) ? args[i][place] : args[i];
      entries.push_back(on(single));
    }
    return raw_call("list", std::move(entries));
  }

  [[noreturn]] void refuse_arguments() const {
    std::vector<std::string> forms;
    for (const Spelling& spelling : spellings_) {
      if (!spelling.parameters || !spelling.refusal.empty()) continue;
      std::string form = square_ ? "[" : "(";
      form.append(*spelling.parameters).append(square_ ? "]" : ")");
      if (!spelling.condition.empty()) form.append(" for ").append(spelling.condition);
      if (!spelling.exception.empty()) form.append(", but not for ").append(spelling.exception);
      if (!spelling.signature.empty()) {
        form = fmt::format("({}){}", join(split(spelling.signature, ' '), ", "),
                           spelling.condition.empty() && spelling.exception.empty() ? "" : ", each in its range");
      }
      form = name_ + with_plain_parameters(form);
      if (std::ranges::count(forms, form) == 0) forms.push_back(form);
    }
    if (forms.empty()) fail(Fault::bad_input, "{0} is a constant. For a product, write {0}*(...).", name_);
    const std::string own = callee_of(spellings_.front());
    fail(Fault::bad_input, "{} is not read with these arguments, only as {}. {}", name_, join(forms, "; "),
         own.empty() ? "compute_help lists our ops." : fmt::format("Try our own {}(...).", own));
  }

  const std::string& name_;
  SpellingRows spellings_;
  bool square_;
};

}  // namespace

Expr foreign_call(const std::string& name, SpellingRows spellings, const Exprs& args, bool square) {
  return ForeignCall(name, spellings, square).on(args);
}

std::optional<Expr> foreign_call_if_listed(const std::string& name, SpellingRows spellings, const Exprs& args) {
  return ForeignCall(name, spellings, false).if_listed(args);
}

Expr foreign_constant(const Spelling& spelling) { return filled_in(table_formula(std::string(spelling.meaning)), {}); }

std::string callee_of(const Spelling& spelling) {
  if (!spelling.signature.empty()) return "";  // Its named arguments are not those of our op.
  if (!spelling.renamed.empty()) return std::string(spelling.renamed);
  const std::string_view meaning = spelling.meaning;
  const std::string_view name = meaning.substr(0, meaning.find('('));
  const bool is_word = std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  return is_word && meaning.ends_with(')') && std::ranges::count(meaning, '(') == 1 ? std::string(name) : "";
}

std::optional<Expr> written_number(const Expr& raw) {
  if (raw.is_number()) return raw;
  const bool is_floor = raw.is_call("floor") && raw.size() == 1;
  if (!is_floor && !raw.is(Kind::add) && !raw.is(Kind::mul) && !raw.is(Kind::pow)) return std::nullopt;
  Exprs parts;
  size_t bits = 0;
  for (const Expr& part : raw.args()) {
    const std::optional<Expr> number = written_number(part);
    if (!number) return std::nullopt;
    bits += bits_of(parts.emplace_back(*number).value());
  }
  if (raw.is(Kind::pow)) {
    const std::optional<long> exponent = parts[1].small_integer();
    if (!exponent || parts[0] == 0) return std::nullopt;
    bits = bits_of(parts[0].value()) * std::abs(*exponent);
  }
  return bits > kMostFoldedBits ? std::nullopt : std::optional(rebuild(raw, parts));
}

}  // namespace reckon
