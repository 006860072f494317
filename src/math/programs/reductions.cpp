#include "math/programs/reductions.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include "math/programs/arithmetic.h"
#include "math/programs/comparing.h"
#include "math/programs/streams.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

using DistinctValues = boost::unordered_flat_set<Value, boost::hash<Value>, Identical>;

bool has_symbols(const Value& value) { return !value.is_list() && !value.is_plain() && value.expr().has_symbols(); }

auto rising(const Run& run, bool by_parts) {
  return [&run, by_parts](const Value& a, const Value& b) {
    count_item();
    return order_of(a, b, run, by_parts) < 0;
  };
}

// Forms that differ may have one value, as sqrt(3 + 2*sqrt(2)) and 1 + sqrt(2) have.
Values distinct_items(std::span<const Stream> sources, Run& run) {
  DistinctValues seen;
  Values items;
  const auto take = [&](const Value& item) {
    const auto [place, is_new] = seen.insert(item.is_whole() ? item : as_number(item));
    if (is_new) items.push_back(*place);
    require_room(std::ssize(items));
    return true;
  };
  for (const Stream& source : sources) source(run, std::cref(take));
  std::ranges::stable_sort(items, rising(run, true));
  if (std::ranges::all_of(items, &Value::is_plain)) return items;
  Values distinct;
  for (const Value& item : items) {
    const auto is_same = [&](const Value& other) { return are_equal(item, other, run); };
    // Only among constants do equal values lie side by side.
    const auto first = item.expr().has_symbols() || distinct.empty() ? distinct.begin() : distinct.end() - 1;
    if (std::none_of(first, distinct.end(), is_same)) distinct.push_back(item);
  }
  return distinct;
}

Value as_set(Values items) {
  const bool is_plain = std::ranges::all_of(items, &Value::is_plain);
  return Value(std::move(items), is_plain);
}

}  // namespace

Code total_of(Stream items, Kind kind) {
  return [items = std::move(items), kind](Run& run) {
    Total total(kind);
    items(run, [&total, &run](const Value& item) {
      total.take(item, run);
      return true;
    });
    return total.value(run);
  };
}

Code extreme_of(Stream items, const Expr& call) {
  return [items = std::move(items), call, sign = call.is_call("max") ? 1 : -1](Run& run) {
    Value best;
    Values formulas;
    const auto take = [&](const Value& given) {
      const Value item = given.is_whole() ? given : as_number(given);
      if (has_symbols(item)) {
        formulas.push_back(item);
      } else if (!best.is_bound() || order_of(item, best, run) * sign > 0) {
        best = item;
      }
      return true;
    };
    items(run, std::cref(take));
    if (best.is_bound()) formulas.push_back(best);
    if (formulas.empty()) fail(Fault::undefined, "There is no item, so {} has no value.", call.name());
    return formulas.size() == 1 ? formulas[0] : run.evaluated_on(call, formulas);
  };
}

Code count_of(Stream items, bool only_true) {
  return [items = std::move(items), only_true](Run& run) {
    long count = 0;
    const auto take = [&](const Value& item) {
      const bool counts = !only_true || (item.is_truth() ? item.whole() != 0 : holds(item, run));
      if (!counts && !item.is_truth() && !is_condition(item.expr()))
        fail(Fault::bad_input, "count takes conditions, and an item is {}. To count every item, write len(...).",
             quote(item.expr()));
      count += counts ? 1 : 0;
      return true;
    };
    items(run, std::cref(take));
    return Value(count);
  };
}

Code first_of(Stream items) {
  return [items = std::move(items)](Run& run) {
    Value first;
    items(run, [&first](const Value& item) { return !(first = item).is_bound(); });
    if (!first.is_bound()) fail(Fault::undefined, "There is no item, so next has no value.");
    return first;
  };
}

Code quantified(Stream items, bool decisive) {
  return [items = std::move(items), decisive](Run& run) {
    Exprs open;
    const auto take = [&](const Value& item) {
      const std::optional<bool> is_so = item.is_truth() ? item.whole() != 0 : settled(item, run);
      if (!is_so) open.push_back(is_condition(item.expr()) ? item.expr() : relation("!=", item.expr(), 0));
      return is_so != decisive;
    };
    if (!items(run, std::cref(take))) return Value::truth(decisive);
    return open.empty() ? Value::truth(!decisive) : Value(call(decisive ? "or" : "and", open));
  };
}

Code sorted_list(Stream items, Test is_reversed) {
  return [items = std::move(items), is_reversed = std::move(is_reversed)](Run& run) {
    Values all = collected(items, run);
    std::ranges::transform(all, all.begin(), as_number);
    std::ranges::stable_sort(all, rising(run, false));
    if (!is_reversed(run)) return as_set(std::move(all));
    std::ranges::reverse(all);
    return Value(std::move(all));
  };
}

Code set_of(std::vector<Stream> sources) {
  return [sources = std::move(sources)](Run& run) { return as_set(distinct_items(sources, run)); };
}

Code intersection_of(std::vector<Stream> sources) {
  return [sources = std::move(sources)](Run& run) {
    Values common = distinct_items(std::span(sources).first(1), run);
    for (const Stream& source : std::span(sources).subspan(1)) {
      const Values others = distinct_items({&source, 1}, run);
      const bool is_plain = std::ranges::all_of(others, &Value::is_plain);
      const DistinctValues hashed(others.begin(), others.end());
      std::erase_if(common, [&](const Value& item) {
        if (is_plain && item.is_plain()) return !hashed.contains(item);
        return std::ranges::none_of(others, [&](const Value& other) { return are_equal(item, other, run); });
      });
    }
    return as_set(std::move(common));
  };
}

}  // namespace reckon::programs
