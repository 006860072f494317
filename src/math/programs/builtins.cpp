#include "math/programs/builtins.h"

#include <algorithm>
#include "base/text.h"
#include "math/language/arguments.h"
#include "math/language/solutions.h"
#include "math/programs/compiler.h"
#include "math/programs/program.h"
#include "math/programs/reductions.h"
#include "math/programs/streams.h"
#include "math/term/constructs.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

// The raw arguments of one call, in the order of the parameters.
struct Use {
  std::vector<std::optional<Expr>> given;
  Compiler& compiler;
  Reading reading = Reading::whole;

  Expr raw(size_t i, const Expr& usual = 0) const { return given.at(i).value_or(usual); }
  Code code(size_t i) const { return compiler.code(raw(i)); }
  Stream items() const { return compiler.stream(raw(0), reading); }
  Stream items_until_found() const { return compiler.stream(raw(0), Reading::until_found); }
  std::vector<Stream> streams() const {
    std::vector<Stream> all;
    for (size_t i = 0; i < given.size(); ++i) all.push_back(compiler.stream(raw(i), reading));
    return all;
  }
};

struct Builtin {
  std::string_view name;
  std::string_view parameters;  // With spaces between them. One that may be left out ends with '?'.
  std::string_view doc;
  Example example;
  std::string_view keywords;
  Code (*code)(const Use&) = nullptr;
  Stream (*stream)(const Use&) = nullptr;
  bool takes_any_number = false;
};

Integer end_of_range(const Value& value) {
  if (value.is_whole()) return value.whole();
  const Expr end = as_number(value).expr();
  if (end.is_integer()) return end.integer();
  if (end.has_symbols())
    fail(Fault::unable, "A range needs whole numbers, not {}. For a formula, write sum(f, k, a, b).", quote(end));
  fail(Fault::bad_input, "A range needs whole numbers, not {}. Use floor(...) or //.", quote(end));
}

Code range_code(const Use& use) {
  const bool has_start = use.given[1].has_value();
  return [ends =
              use.compiler.codes({has_start ? use.raw(0) : 0, use.raw(has_start ? 1 : 0), use.raw(2, 1)})](Run& run) {
    const FewValues values = values_of(ends, run);
    const auto is_short = [](const Value& end) {
      return end.is_whole() && end.whole() >= INT_MIN && end.whole() <= INT_MAX;
    };
    if (std::ranges::all_of(values, is_short) && values[2].whole() == 1)
      return Value::range(values[0], 1, std::max(values[1].whole() - values[0].whole(), 0L));
    const Integer start = end_of_range(values[0]);
    const Integer step = end_of_range(values[2]);
    if (step == 0) fail(Fault::bad_input, "A step cannot be 0.");
    const Integer count = std::max(Integer(-floor_of(Rational(start - end_of_range(values[1])) / step)), Integer(0));
    if (!count.fits_slong_p()) fail(Fault::too_large, "A range has fewer than 2^63 items.");
    return Value::range(Value(Expr(start)), Value(Expr(step)), count.get_si());
  };
}

Code length_code(const Use& use) {
  const Expr items = use.raw(0);
  if (construct::is_generator(items) || (is_builtin(items) && !items.is_named("range")))
    return count_of(use.items(), false);
  return [code = use.code(0)](Run& run) -> Value {
    const Value value = code.value(run);
    if (value.is_list() || !value.expr().is_named("columns")) return as_items(value).size();
    return static_cast<long>(std::ranges::max(value.expr()[1].args(), {}, &Expr::size).size());
  };
}

Code reversed_code(const Use& use) {
  const Expr blank = construct::make(construct::kBlank, {});
  return use.compiler.code(
      construct::make(construct::kIndex, {use.raw(0), construct::make(construct::kSlice, {blank, blank, -1})}));
}

Stream table_stream(const Use& use) {
  if (!use.given[1]) fail(Fault::bad_input, "Write table(expr, var, lower, upper).");
  const Expr range = construct::make("range", {use.raw(2), Expr::raw(Kind::add, {use.raw(3), 1})});
  return use.compiler.stream(
      construct::make(construct::kGenerator, {use.raw(0), construct::make(construct::kLoop, {use.raw(1), range})}),
      use.reading);
}

Stream choices_stream(const Use& use, bool order_matters) {
  return arrangements(use.code(0), use.given[1] ? std::optional(use.code(1)) : std::nullopt, order_matters,
                      use.reading);
}

Stream zip_stream(const Use& use) {
  Codes lists;
  for (size_t i = 0; i < use.given.size(); ++i) lists.push_back(use.code(i));
  return zipped(std::move(lists), use.reading);
}

Expr side_of(const Expr& e, size_t side) {
  if (e.is_list()) return list(mapped(e.args(), [side](const Expr& item) { return side_of(item, side); }));
  if (!is_relation(e)) fail(Fault::bad_input, "lhs and rhs take an equation or an inequality, not {}.", quote(e));
  return e[side];
}

// The evaluator leaves 1 + 1 = 2 an equation.
Code side_code(const Use& use, size_t side) {
  return [code = use.compiler.by_evaluator(use.raw(0)), side](Run& run) {
    return Value(side_of(code.value(run).expr(), side));
  };
}

const std::vector<Builtin>& builtins() {
  static const std::vector<Builtin> all = {
      {"range",
       "start stop? step?",
       "The whole numbers from start up to but not including stop, as in Python. range(n) starts at 0.",
       {"range(1, 10, 4)", "[1, 5, 9]"},
       "consecutive integers",
       range_code},
      {"table",
       "expr var lower upper",
       "The values of expr at the whole numbers from lower to upper, both included.",
       {"table(n^2, n, 1, 4)", "[1, 4, 9, 16]"},
       "tabulate first terms sequence",
       nullptr,
       table_stream},
      {"len",
       "items",
       "The number of items of a list, or of rows of a table.",
       {"len(divisors(360))", "24"},
       "length size cardinality",
       length_code},
      {"count",
       "items",
       "How many items are true.",
       {"count(gcd(n, 30) = 1 for n in range(1, 31))", "8"},
       "enumeration satisfy",
       [](const Use& use) { return count_of(use.items(), true); }},
      {"all",
       "items",
       "Whether each item is true.",
       {"all(is_prime(n^2 + n + 41) for n in range(40))", "true"},
       "every",
       [](const Use& use) { return quantified(use.items_until_found(), false); }},
      {"any",
       "items",
       "Whether some item is true.",
       {"any(n^2 = 2 for n in range(9))", "false"},
       "some",
       [](const Use& use) { return quantified(use.items_until_found(), true); }},
      {"next",
       "items",
       "The first item. The rest are not computed.",
       {"next(n for n in range(1, 10^9) if 2^n > 1000)", "10"},
       "first smallest search",
       [](const Use& use) { return first_of(use.items_until_found()); }},
      {"sorted",
       "items reverse?",
       "The items, rising. Lists go by their first difference, so sort pairs [key, item] for another order.",
       {"sorted([pi, 3, sqrt(10)])", "[3, pi, sqrt(10)]"},
       "sort order ascending descending",
       [](const Use& use) { return sorted_list(use.items(), use.compiler.test(use.raw(1))); }},
      {"reversed",
       "items",
       "The items from the last to the first.",
       {"reversed(digits(120))", "[0, 2, 1]"},
       "reverse backwards palindrome",
       reversed_code},
      {"zip",
       "a b",
       "Pairs the items of two or more lists, as far as the shortest goes.",
       {"zip([1, 2], [3, 4])", "[[1, 3], [2, 4]]"},
       "pairs",
       nullptr,
       zip_stream,
       true},
      {"enumerate",
       "items start?",
       "Each item as [index, item], counted from 0 or from start.",
       {"enumerate([7, 9])", "[[0, 7], [1, 9]]"},
       "index position",
       nullptr,
       [](const Use& use) { return numbered(use.items(), use.code(1)); }},
      {"set",
       "items",
       "The different items, as a sorted list.",
       {"set(n^2 % 7 for n in range(7))", "[0, 1, 2, 4]"},
       "distinct unique duplicates",
       [](const Use& use) { return set_of(use.streams()); }},
      {"union",
       "a b",
       "The items that are in any of two or more lists, sorted.",
       {"union([3, 1], [1, 2])", "[1, 2, 3]"},
       "sets",
       [](const Use& use) { return set_of(use.streams()); },
       nullptr,
       true},
      {"intersection",
       "a b",
       "The items that are in each of two or more lists, sorted.",
       {"intersection([3, 1], [1, 2])", "[1]"},
       "sets shared",
       [](const Use& use) { return intersection_of(use.streams()); },
       nullptr,
       true},
      {"permutations",
       "items k?",
       "Each ordering of the items, or of k of them, as in Python. Equal items count as different.",
       {"permutations([1, 2, 3], 2)[:3]", "[[1, 2], [1, 3], [2, 1]]"},
       "arrangements orderings",
       nullptr,
       [](const Use& use) { return choices_stream(use, true); }},
      {"combinations",
       "items k",
       "Each choice of k of the items, as in Python. For their number, use binomial.",
       {"combinations([1, 2, 3], 2)", "[[1, 2], [1, 3], [2, 3]]"},
       "subsets selections",
       nullptr,
       [](const Use& use) { return choices_stream(use, false); }},
      {"lhs",
       "equation",
       "The left side of an equation or an inequality.",
       {"lhs(x^2 + 1 = y)", "x^2 + 1"},
       "hand",
       [](const Use& use) { return side_code(use, 0); }},
      {"rhs",
       "equation",
       "The right side of an equation or an inequality.",
       {"rhs(solve(2*x = 6, x)[0])", "3"},
       "hand",
       [](const Use& use) { return side_code(use, 1); }}};
  return all;
}

const Builtin* builtin_of(const Expr& raw) {
  const auto found = raw.is(Kind::call) ? std::ranges::find(builtins(), raw.name(), &Builtin::name) : builtins().end();
  return found == builtins().end() ? nullptr : &*found;
}

Use use_of(const Builtin& builtin, const Expr& raw, Compiler& compiler, Reading reading) {
  if (builtin.takes_any_number && raw.size() > 1 && std::ranges::none_of(raw.args(), looks_named))
    return {{raw.args().begin(), raw.args().end()}, compiler, reading};
  return {match_arguments(*compiler.program().evaluator().catalog().find(builtin.name), raw), compiler, reading};
}

// With one argument, these take its items.
bool is_reduction(const Expr& raw) {
  return raw.is(Kind::call) && raw.size() == 1 && is_word_of(raw.name(), "sum product min max");
}

}  // namespace

bool is_builtin(const Expr& raw) { return is_reduction(raw) || builtin_of(raw) != nullptr; }

std::optional<Stream> compile_builtin_stream(const Expr& raw, Reading reading, Compiler& compiler) {
  const Builtin* builtin = builtin_of(raw);
  if (builtin == nullptr || builtin->stream == nullptr) return std::nullopt;
  return builtin->stream(use_of(*builtin, raw, compiler, reading));
}

std::optional<Code> compile_builtin(const Expr& raw, Compiler& compiler) {
  if (is_reduction(raw)) {
    Stream items = compiler.stream(raw[0].is_call(":=") ? raw[0][1] : raw[0], Reading::whole);
    if (raw.is_among("min max")) return extreme_of(std::move(items), raw);
    return total_of(std::move(items), raw.is_named("sum") ? Kind::add : Kind::mul);
  }
  const Builtin* builtin = builtin_of(raw);
  if (builtin == nullptr) return std::nullopt;
  const Use use = use_of(*builtin, raw, compiler, Reading::whole);
  if (builtin->code != nullptr) return builtin->code(use);
  return Code([items = builtin->stream(use)](Run& run) { return Value(collected(items, run)); });
}

std::vector<Op> builtin_ops() {
  std::vector<Op> ops;
  for (const Builtin& builtin : builtins()) {
    Op& op = ops.emplace_back(Op{{builtin.name, builtin.doc, {builtin.example}, builtin.keywords, {}}, nullptr, {}});
    for (std::string_view rest = builtin.parameters; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      const Takes takes = word == "var" ? Takes::variable : is_word_of(word, "lower upper") ? Takes::bound : Takes::any;
      op.parameters.push_back({word.substr(0, word.find('?')), takes, word.ends_with('?')});
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
  }
  return ops;
}

}  // namespace reckon::programs
