// Indices and slices, with Python's meaning. A[i, j] is A[i][j], and A[:, j] is a column.
#include <algorithm>
#include "base/text.h"
#include "math/programs/compiler.h"
#include "math/programs/streams.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

struct Selector {
  Codes parts;  // An index; or start, stop and step, which are unbound where they are left out.
  bool is_slice() const { return parts.size() > 1; }
};

long place_in(long size, const Value& index) {
  const long place = whole_argument(index, "An index");
  if (place < -size || place >= size)
    fail(Fault::bad_input, "The index {} is outside a list of {} items. Indices start at 0.", place, size);
  return place < 0 ? place + size : place;
}

// A column that could not be read is the message that says why.
Value column_of(const Expr& table, const Value& key) {
  const Exprs& names = table[0].args();
  const long place =
      key.is_text() ? std::ranges::find(names, key.expr()) - names.begin() : place_in(std::ssize(table[1].args()), key);
  if (key.is_text() && place == std::ssize(names))
    fail(Fault::bad_input, "The table has no column {}. It has {}, or take one by its number from 0.",
         quote(key.expr()), quote(table[0]));
  const Expr& column = table[1][static_cast<size_t>(place)];
  if (column.is(Kind::text)) throw Failure(Fault::bad_input, column.name());
  return Value(column);
}

Value item_of(const Value& items, const Value& index) {
  if (items.is_list()) return items.at(place_in(items.size(), index));
  if (const Expr e = items.expr(); e.is_named("columns")) return column_of(e, index);
  if (!items.is_text())
    fail(Fault::bad_input, "{} is not a list, so it has no items. For a product, write *.", quote(items.expr()));
  return item_of(as_items(items), index);
}

Value slice_of(const Value& whole, const FewValues& ends) {
  const Value items = whole.is_list() ? whole : as_items(whole);
  const long size = items.size();
  const long step = ends[2].is_bound() ? std::max(whole_argument(ends[2], "A step"), -LONG_MAX) : 1;
  if (step == 0) fail(Fault::bad_input, "A step cannot be 0.");
  const long least = step > 0 ? 0 : -1;
  const auto end = [&](const Value& given, bool is_high) {
    if (!given.is_bound()) return least + (is_high ? size : 0);
    const long place = whole_argument(given, "An end of a slice");
    return std::clamp(place < 0 ? place + size : place, least, least + size);
  };
  const long start = end(ends[0], step < 0);
  const long span = (end(ends[1], step > 0) - start) * (step > 0 ? 1 : -1);
  const long count = span > 0 ? (span - 1) / std::abs(step) + 1 : 0;
  if (items.is_range() && count > 1) {
    const Value first = items.at(start);
    return Value::range(first, Value(Expr(Rational(items.at(start + step).number() - first.number()))), count);
  }
  Values taken;
  taken.reserve(static_cast<size_t>(count));
  for (long k = 0; k < count; ++k) {
    count_item();
    taken.push_back(items.at(start + k * step));
  }
  if (whole.is_list()) return Value(std::move(taken));
  std::string text;
  for (const Value& character : taken) text += character.expr().name();
  return Value(Expr::text(text));
}

Value selected(const Value& items, std::span<const Selector> selectors, Run& run) {
  const Selector& first = selectors[0];
  Value room;
  Value part =
      first.is_slice() ? slice_of(items, values_of(first.parts, run)) : item_of(items, first.parts[0].in(run, room));
  if (selectors.size() == 1) return part;
  if (!first.is_slice()) return selected(part, selectors.subspan(1), run);
  const Value rows = as_items(part);
  Values picked;
  for (long i = 0; i < rows.size(); ++i) picked.push_back(selected(rows.at(i), selectors.subspan(1), run));
  return Value(std::move(picked));
}

}  // namespace

Code compile_index(const Expr& raw, Compiler& compiler) {
  std::vector<Selector> selectors(raw.size() - 1);
  for (size_t i = 1; i < raw.size(); ++i) {
    for (const Expr& part : raw[i].is_named(construct::kSlice) ? raw[i].args() : Exprs{raw[i]})
      selectors[i - 1].parts.push_back(part.is_named(construct::kBlank) ? Code() : compiler.code(part));
  }
  return [items = compiler.code(raw[0]), selectors = std::move(selectors)](Run& run) {
    Value room;
    return selected(items.in(run, room), selectors, run);
  };
}

}  // namespace reckon::programs
