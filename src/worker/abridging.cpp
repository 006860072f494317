#include "worker/abridging.h"

#include <algorithm>
#include "base/text.h"
#include "math/syntax/print_latex.h"
#include "math/term/layout.h"
#include "math/term/walk.h"
#include "worker/catalog.h"

namespace reckon {
namespace {

constexpr size_t kLongestWhole = 12;  // A list up to this long is taken in at a glance.
constexpr long kShownAtEachEnd = 3;   // Enough to show the form of the items, and their order.
constexpr size_t kLongestWord = 200;  // Of a text or a number, in bytes.
constexpr size_t kBytesAtEachEnd = 30;
constexpr size_t kLongestTypeset = 1000;  // A longer result fills a page, and nobody typesets it.

using Gap = Expr (*)(std::string words);

// A number, perhaps with a sign or a denominator; a name; text; or a list of these.
bool is_datum(const Expr& e) {
  if (e.is(Kind::pow)) return e[0].is_number() && e[1] == -1;
  if (e.is(Kind::mul)) return !e.has_symbols() && std::ranges::all_of(e.args(), is_datum);
  return e.is_list() ? std::ranges::all_of(e.args(), is_datum) : e.size() == 0;
}

std::string ends_of(const std::string& text) {
  const size_t head = character_start(text, kBytesAtEachEnd);
  const size_t tail = character_start(text, text.size() - kBytesAtEachEnd);
  return fmt::format("{}... {} more ...{}", text.substr(0, head), tail - head, text.substr(tail));
}

Expr abridged(const Expr& e, bool (*is_abridged)(const Expr&), Gap gap) {
  if (e.is(Kind::text) && e.name().size() > kLongestWord) return Expr::text(ends_of(e.name()));
  if (e.is_integer() && mpz_sizeinbase(e.integer().get_mpz_t(), 10) > kLongestWord)
    return gap(ends_of(e.integer().get_str()));
  if (e.size() == 0) return e;
  const bool is_cut = e.size() > kLongestWhole && is_abridged(e);
  Exprs args = e.is(Kind::add) ? terms_in_reading_order(e) : e.args();
  if (is_cut) {
    const auto middle = args.erase(args.begin() + kShownAtEachEnd, args.end() - kShownAtEachEnd);
    args.insert(middle, gap(fmt::format("... {} more ...", e.size() - args.size())));
  }
  args = mapped(args, [&](const Expr& arg) { return abridged(arg, is_abridged, gap); });
  return e.is_raw() || e.is(Kind::add) ? Expr::raw(e.kind(), args, e.name()) : Expr::node(e.kind(), args, e.name());
}

}  // namespace

Expr with_data_abridged(const Expr& raw) {
  const auto is_data = [](const Expr& e) {
    const bool is_sequence = e.is_list() || (e.is(Kind::call) && catalog().find(e.name()) != nullptr);
    return is_sequence && std::ranges::all_of(e.args(), is_datum);
  };
  return abridged(raw, is_data, [](std::string words) { return Expr::symbol(std::move(words)); });
}

std::string brief_latex(const Expr& result, size_t bytes) {
  if (bytes <= kLongestTypeset) return to_latex(result);
  const std::string latex = to_latex(abridged(
      result, [](const Expr& e) { return e.is_list() || e.is(Kind::add); }, Expr::text));
  return latex.size() <= 2 * kLongestTypeset ? latex : R"(\text{(too long; see result)})";
}

}  // namespace reckon
