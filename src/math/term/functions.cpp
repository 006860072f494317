#include "math/term/elliptic_functions.h"
#include "math/term/function_parts.h"

#include <unordered_map>

#include "base/text.h"
#include "math/term/appell.h"
#include "math/term/effort.h"
#include "math/term/folds.h"
#include "math/term/formula.h"
#include "math/term/impulse.h"
#include "math/term/print.h"
#include "math/term/transformed.h"
#include "math/term/unknowns.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

const std::map<Expr, std::string>& table_of(const Function& function) {
  static std::unordered_map<const Function*, std::map<Expr, std::string>> tables;
  if (const auto known = tables.find(&function); known != tables.end()) return known->second;
  const Unmetered free;
  std::map<Expr, std::string> table;
  for (const std::string& row : split(function.values, ';')) {
    const std::vector<std::string> cells = split(row, ':');
    table.emplace(formula(cells[0]), cells[1]);
  }
  return tables[&function] = std::move(table);
}

std::optional<Expr> listed_value(const Function& function, const Expr& argument) {
  if (function.values.empty() || argument.has_symbols()) return std::nullopt;
  const auto& table = table_of(function);
  const auto row = table.find(argument);
  if (row == table.end()) return std::nullopt;
  if (row->second == "pole") {
    fail(Fault::undefined, "{}({}) has no value. For the behaviour nearby, try limit(...).", function.name,
         to_text(argument));
  }
  return formula(row->second);
}

void check_arguments(const Function& function, const Exprs& args) {
  if (args.size() < function.least || args.size() > function.most) {
    const std::string most = function.most == kAnyNumber ? " or more" : fmt::format(" to {}", function.most);
    fail(Fault::bad_input, "{} takes {}{} argument{}, not {}. Write * if a product is meant.", function.name,
         function.least, function.least == function.most ? "" : most, function.most == 1 ? "" : "s", args.size());
  }
  if (!is_word_of(function.name, "piecewise hyper min max") && !std::ranges::all_of(args, is_scalar)) {
    fail(Fault::bad_input, "{} takes numbers or formulas, not a list, a condition or text.", function.name);
  }
}

// acot is odd only away from 0, where it is pi/2.
bool has_parity_at(const Function& function, const Expr& argument) {
  if (function.parity == Parity::none || !looks_negative(argument)) return false;
  if (function.parity == Parity::even || function.values.empty()) return true;
  const auto& table = table_of(function);
  const auto at_zero = table.find(0);
  return at_zero == table.end() || is_word_of(at_zero->second, "0 pole") || argument.known(kNonzero);
}

Expr connective(std::string_view name, const Exprs& parts) {
  const bool decisive = name == "or";
  Exprs kept;
  for (const Expr& part : parts) {
    if (!is_condition(part)) fail(Fault::bad_input, "'{}' joins conditions, and {} is not one.", name, quote(part));
    if (part == boolean(decisive)) return part;
    if (part.is_named(name)) {
      kept.insert(kept.end(), part.args().begin(), part.args().end());
    } else if (part != boolean(!decisive)) {
      kept.push_back(part);
    }
  }
  if (kept.size() <= 1) return kept.empty() ? boolean(!decisive) : kept[0];
  return Expr::node(Kind::call, std::move(kept), std::string(name));
}

Expr negation(const Expr& condition) {
  static const std::map<std::string, std::string> opposite = {{"=", "!="}, {"!=", "="}, {"<", ">="},   {">=", "<"},
                                                              {">", "<="}, {"<=", ">"}, {"and", "or"}, {"or", "and"}};
  if (!is_condition(condition)) fail(Fault::bad_input, "'not' takes a condition, and {} is not one.", quote(condition));
  if (condition.is(Kind::constant)) return boolean(condition.name() == "false");
  if (condition.is_call("not")) return condition[0];
  const auto found = opposite.find(condition.name());
  if (found == opposite.end()) return Expr::node(Kind::call, {condition}, "not");
  return call(found->second, is_relation(condition) ? condition.args() : mapped(condition.args(), negation));
}

}  // namespace

const std::vector<Function>& all_functions() {
  static const std::vector<Function> functions = [] {
    std::vector<Function> all = elementary_functions();
    std::ranges::copy(special_functions(), std::back_inserter(all));
    std::ranges::copy(elliptic_functions(), std::back_inserter(all));
    all.push_back(appell_function());
    return all;
  }();
  return functions;
}

static const Function* function_with(Head head) {
  static const auto by_head = [] {
    std::array<const Function*, Head::kCapacity> index{};
    for (const Function& function : all_functions()) index.at(Head::named(function.name).index()) = &function;
    return index;
  }();
  return by_head.at(head.index());
}

const Function* find_function(std::string_view name) { return function_with(Head::named(name)); }

const Function* find_function(const Expr& call) { return function_with(call.head()); }

Expr call(std::string_view name, Exprs args) {
  const Head head = Head::named(name);
  if (head == Head("and") || head == Head("or")) return connective(name, args);
  if (head == Head("not") && args.size() == 1) return negation(args[0]);
  if (const Function* function = function_with(head)) {
    check_arguments(*function, args);
    if (has_parity_at(*function, args[0])) return static_cast<int>(function->parity) * call(name, {-args[0]});
    std::optional<Expr> value = args.size() == 1 ? listed_value(*function, args[0]) : std::nullopt;
    if (!value && function->exact != nullptr) value = function->exact(name, args);
    if (value) return *value;
  } else if (head == Head() && !args.empty()) {
    if (is_template(args[0])) return resealed(name, args);
    if (name == kImpulse) return impulse(args[0], args.size() > 1 ? args[1].small_integer().value_or(0) : 0);
    if (name == kTransformed) return transformed(args[0], args[1], args[2].integer().get_si());
    if (std::optional<Expr> member = member_symbol(name, args)) return *std::move(member);
  }
  return Expr::node(Kind::call, std::move(args), std::string(name));
}

Expr by_definitions(const Expr& e, bool (*unwanted)(const Function&)) {
  return rewrite_up(e, [unwanted](const Expr& part) {
    const Function* function = find_function(part);
    if (function == nullptr || function->definition.empty() || !unwanted(*function)) return part;
    return by_definitions(formula(function->definition, part.args()), unwanted);
  });
}

bool touches(Cut cut, const Ball& z) {
  if (cut == Cut::imaginary_unit) return touches(Cut::outside_unit, z * Ball::imaginary_unit());
  if (cut == Cut::none || cut == Cut::everywhere || !z.may_be_real()) return cut == Cut::everywhere;
  if (cut == Cut::up_to_zero || cut == Cut::up_to_one) return !(z - (cut == Cut::up_to_one ? 1 : 0)).positive();
  return !(1 - z).positive() || (cut == Cut::outside_unit && !(1 + z).positive());
}

}  // namespace reckon
