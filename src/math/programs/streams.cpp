#include "math/programs/streams.h"

#include <algorithm>
#include <numeric>
#include "base/text.h"
#include "math/language/solutions.h"
#include "math/programs/compiler.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

constexpr double kLeastSecondsForItem = 5e-9;  // Of the emptiest loop.
constexpr double kItemsWorthEstimating = 1e7;  // Fewer do not repay a reading of the clock.
constexpr long kItemsInWordStep = 1000;        // That are only moved, as words.

// solve lists a periodic family once, with a whole parameter n1, n2 and so on.
bool is_family(const Expr& e) {
  return is_solution(e) && any_part(e[1], [](const Expr& part) {
           const std::string& name = part.name();
           return part.is(Kind::symbol) && part.known(kInteger) && name.size() > 1 && name[0] == 'n' &&
                  name.find_first_not_of("0123456789", 1) == std::string::npos;
         });
}

// The places of the chosen items come first. Those of a permutation are followed by the rest, rising.
bool next_arrangement(std::vector<long>& places, long count, bool order_matters) {
  if (order_matters) {
    std::reverse(places.begin() + count, places.end());
    return std::ranges::next_permutation(places).found;
  }
  const auto chosen = std::span(places).first(static_cast<size_t>(count));
  for (size_t i = chosen.size(); i-- > 0;) {
    if (chosen[i] == std::ssize(places) - count + static_cast<long>(i)) continue;
    std::iota(chosen.begin() + static_cast<long>(i), chosen.end(), chosen[i] + 1);
    return true;
  }
  return false;
}

bool visit_arrangements(const Value& items, long count, bool order_matters, const Visit& visit) {
  std::vector<long> places(static_cast<size_t>(items.size()));
  std::iota(places.begin(), places.end(), 0);
  do {
    spend_steps(order_matters ? (items.size() - count) / kItemsInWordStep : 0);
    count_item();
    Values chosen;
    chosen.reserve(static_cast<size_t>(count));
    for (const long place : std::span(places).first(static_cast<size_t>(count))) chosen.push_back(items.at(place));
    if (!visit(Value(std::move(chosen)))) return false;
  } while (next_arrangement(places, count, order_matters));
  return true;
}

}  // namespace

Values collected(const Stream& items, Run& run) {
  Values all;
  items(run, [&all](const Value& item) {
    require_room(std::ssize(all) + 1);
    all.push_back(item);
    return true;
  });
  return all;
}

Value as_items(const Value& value) {
  if (value.is_list()) {
    Value first = value;
    while (first.is_list() && first.size() > 0) first = first.at(0);
    if (first.is_plain() || !any_part(value.expr(), is_family)) return value;
    fail(Fault::bad_input,
         "These solutions are families, with infinitely many members. Bound them, as in solve([sin(x) = 0, 0 <= x, x < "
         "10], x).");
  }
  if (!value.is_text()) {
    fail(Fault::bad_input, "{} is not a list. Try range(n), digits(n), divisors(n), or a column of a table.",
         quote(value.expr()));
  }
  const std::string text = value.expr().name();
  Values characters;
  for (size_t at = 0, start = 0; at < text.size(); start = at) {
    next_character(text, at);
    characters.emplace_back(Expr::text(text.substr(start, at - start)));
  }
  return Value(std::move(characters));
}

void require_time_for(double items, Reading reading) {
  constexpr double kLongestTimeout = 3600;
  if (reading == Reading::until_found || items < kItemsWorthEstimating) return;
  if (items * kLeastSecondsForItem > kLongestTimeout)
    fail(Fault::too_large, "{:.3g} items are too many to go through. Try a formula, such as sum(f, k, a, b).", items);
  require_time(items * kLeastSecondsForItem);
}

long whole_argument(const Value& value, std::string_view of) {
  if (value.is_whole()) return value.whole();
  const Value number = as_number(value);
  if (number.is_whole()) return number.whole();
  const Expr e = number.expr();
  const Fault fault = e.is_integer()                    ? Fault::too_large
                      : e.has_symbols() && is_scalar(e) ? Fault::unable
                                                        : Fault::bad_input;
  fail(fault, "{} must be a whole number below 2^63, not {}.", of, quote(e));
}

Stream each_of(Code items, Reading reading) {
  return [code = std::move(items), reading](Run& run, const Visit& visit) {
    const Value all = as_items(code.value(run));
    require_time_for(static_cast<double>(all.size()), reading);
    for (long i = 0; i < all.size(); ++i) {
      count_item();
      if (!visit(all.at(i))) return false;
    }
    return true;
  };
}

Stream numbered(Stream items, Code start) {
  return [items = std::move(items), start = std::move(start)](Run& run, const Visit& visit) {
    const Value numbers = Value::range(whole_argument(start.value(run), "The start of enumerate"), 1, LONG_MAX);
    long index = 0;
    return items(run, [&](const Value& item) { return visit(Value(Values{numbers.at(index++), item})); });
  };
}

Stream zipped(Codes lists, Reading reading) {
  return [codes = std::move(lists), reading](Run& run, const Visit& visit) {
    FewValues lists = values_of(codes, run);
    std::ranges::transform(lists, lists.begin(), as_items);
    const long shortest = std::ranges::min(lists, {}, &Value::size).size();
    require_time_for(static_cast<double>(shortest), reading);
    for (long i = 0; i < shortest; ++i) {
      count_item();
      Values row;
      row.reserve(lists.size());
      for (const Value& each : lists) row.push_back(each.at(i));
      if (!visit(Value(std::move(row)))) return false;
    }
    return true;
  };
}

Stream arrangements(Code items, std::optional<Code> count, bool order_matters, Reading reading) {
  return [=](Run& run, const Visit& visit) {
    const Value all = as_items(items.value(run));
    const long taken = count ? whole_argument(count->value(run), "The number to choose") : all.size();
    if (taken < 0) fail(Fault::bad_input, "The number to choose cannot be negative.");
    if (taken > all.size()) return true;
    require_room(all.size());
    double total = 1;
    for (long k = 0; k < taken; ++k)
      total *= static_cast<double>(all.size() - k) / static_cast<double>(order_matters ? 1 : taken - k);
    require_time_for(total, reading);
    return visit_arrangements(all, taken, order_matters, visit);
  };
}

Stream Compiler::stream(const Expr& raw, Reading reading) {
  if (!construct::is_generator(raw)) {
    std::optional<Stream> lazy = compile_builtin_stream(raw, reading, *this);
    return lazy ? *std::move(lazy) : each_of(code(raw), reading);
  }
  const size_t outer = bindings_.size();
  Stream items = generator(raw, 1, reading);
  bindings_.resize(outer);
  return items;
}

// The clauses from this one on.
Stream Compiler::generator(const Expr& raw, size_t clause, Reading reading) {
  if (clause == raw.size()) {
    return [element = code(raw[0])](Run& run, const Visit& visit) {
      Value room;
      return visit(element.in(run, room));
    };
  }
  if (!raw[clause].is_named(construct::kLoop)) {
    Test wanted = test(raw[clause]);
    return [wanted = std::move(wanted), rest = generator(raw, clause + 1, reading)](Run& run, const Visit& visit) {
      return !wanted(run) || rest(run, visit);
    };
  }
  Stream items = stream(raw[clause][1], reading);
  Assignment assign = bind_pattern(raw[clause][0]);
  Stream rest = generator(raw, clause + 1, reading);
  return [items = std::move(items), assign = std::move(assign), rest = std::move(rest)](Run& run, const Visit& visit) {
    const auto turn = [&](const Value& item) {
      assign(run, item);
      return rest(run, visit);
    };
    return items(run, std::cref(turn));
  };
}

}  // namespace reckon::programs
