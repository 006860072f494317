#include "math/programs/value.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include "math/language/solutions.h"
#include "math/syntax/tokens.h"
#include "math/term/effort.h"
#include "math/term/walk.h"

namespace reckon::programs {
namespace {

// A symbol that is taken as positive gives other results than one of the same name that is not.
bool have_same_facts(const Expr& a, const Expr& b) {
  if (a.same_node(b) || !a.has_symbols()) return true;
  return a.is(Kind::symbol) ? a.facts() == b.facts() : std::ranges::equal(a.args(), b.args(), have_same_facts);
}

}  // namespace

Value::Value(const Expr& e) {
  if (e.is_integer() && e.integer().fits_slong_p()) {
    *this = e.integer().get_si();
  } else if (e.is_constant("true") || e.is_constant("false")) {
    *this = truth(e.is_constant("true"));
  } else if (e.is_list()) {
    *this = Value(Values(e.args().begin(), e.args().end()));
    shared_->term = e;
  } else {
    form_ = Form::term;
    shared_ = new Shared{.term = e};
  }
}

Value::Value(Values items, bool is_rising)
    : form_(Form::items),
      small_(std::ssize(items)),
      shared_(new Shared{.items = std::move(items), .is_rising = is_rising}) {
  for (const Value& item : shared_->items) {
    if (item.is_list()) shared_->depth = std::max(shared_->depth, item.shared_->depth + 1);
  }
  if (shared_->depth > kMaxNesting) nested_too_deeply();
}

Value Value::range(const Value& start, const Value& step, long count) {
  Value value(Values{start, step});
  value.form_ = Form::range;
  value.small_ = count;
  return value;
}

const Expr& Value::term() const { return shared_->term.value(); }  // NOLINT(bugprone-unchecked-optional-access)

Value Value::far_member(long index) const {
  return Value(Expr(Rational(items()[0].number() + index * items()[1].number())));
}

bool Value::is_plain() const {
  if (form_ != Form::items) return is_number() || is_truth() || is_range() || is_text();
  spend_steps(1);
  return is_rising() || std::ranges::all_of(items(), &Value::is_plain);
}

Expr Value::expr() const {
  if (is_whole()) return small_;
  if (is_truth()) return boolean(small_ != 0);
  if (shared_->term) return term();
  if (size() > kMostItemsAsTerms)
    fail(Fault::too_large,
         "A list that an op takes, or a result, has at most 2,000,000 items. Sum, count or slice it.");
  Exprs terms;
  terms.reserve(static_cast<size_t>(size()));
  for (long i = 0; i < size(); ++i) terms.push_back(at(i).expr());
  return shared_->term.emplace(list(std::move(terms)));
}

bool identical(const Value& a, const Value& b) {
  if (a.is_list() && b.is_list()) {
    if (a.size() != b.size() || a.shared_ == b.shared_) return a.size() == b.size();
    for (long i = 0; i < a.size(); ++i) {
      spend_steps(i % 2);
      if (!identical(a.at(i), b.at(i))) return false;
    }
    return true;
  }
  if (a.form_ != b.form_ || a.small_ != b.small_) return false;
  return a.form_ != Value::Form::term || (a.term() == b.term() && have_same_facts(a.term(), b.term()));
}

size_t hash_value(const Value& value) {
  constexpr long kMostHashed = 32;  // So a long list costs a call no more than a short one.
  size_t hash = value.form_ == Value::Form::term ? value.term().hash() : static_cast<size_t>(value.small_);
  if (!value.is_list() || value.shared_->depth > 2) return hash;
  for (long i = 0; i < value.size(); i += 1 + value.size() / kMostHashed)
    boost::hash_combine(hash, hash_value(value.at(i)));
  return hash;
}

Value as_number(const Value& value) {
  if (value.is_list()) {
    if (value.is_plain()) return value;
    Values numbers;
    std::ranges::transform(value.items(), std::back_inserter(numbers), as_number);
    return Value(std::move(numbers));
  }
  if (value.is_plain()) return value;
  const Expr e = value.expr();
  return e.has_raw() || is_solution(e) ? Value(as_numbers(canonical(e))) : value;
}

void require_room(long items) {
  if (items > kMostItems)
    fail(Fault::too_large,
         "A list has at most 10,000,000 items. Put a generator straight into sum, count, min or max.");
}

}  // namespace reckon::programs
