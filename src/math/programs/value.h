// What a running program holds. Whole numbers that fit a word, truth values and ranges cost no term.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include "math/term/expr.h"

namespace reckon::programs {

constexpr long kMostItems = 10'000'000;        // Of a list that is kept. They take 240 MB.
constexpr long kMostItemsAsTerms = 2'000'000;  // Of one that goes to an op or into the result, at 300 bytes each.

class Value;
using Values = std::vector<Value>;
using FewValues = boost::container::small_vector<Value, 4>;

class Value {
 public:
  Value() = default;  // Of a name that nothing binds.
  Value(long whole) : form_(Form::whole), small_(whole) {}
  explicit Value(const Expr& e);
  explicit Value(Values items, bool is_rising = false);
  static Value truth(bool holds);
  static Value range(const Value& start, const Value& step, long count);

  bool is_bound() const { return form_ != Form::unbound; }
  bool is_whole() const { return form_ == Form::whole; }
  bool is_truth() const { return form_ == Form::truth; }
  bool is_list() const { return form_ == Form::items || form_ == Form::range; }
  bool is_range() const { return form_ == Form::range; }
  bool is_rising() const;  // A list that is known to be sorted, and to have only plain items.
  bool is_number() const { return is_whole() || (form_ == Form::term && term().is_number()); }
  bool is_text() const { return form_ == Form::term && term().is(Kind::text); }
  bool is_plain() const;  // A number, a truth value, text or a list of these: equal only to what is identical.

  long whole() const { return small_; }  // Or 0 or 1, of a truth value.
  Rational number() const { return is_whole() ? Rational(small_) : term().value(); }
  long size() const { return small_; }  // Of a list.
  Value at(long index) const;
  const Values& items() const;  // Of a list that is no range.
  Expr expr() const;

  friend bool identical(const Value& a, const Value& b);
  friend size_t hash_value(const Value& value);

 private:
  enum class Form : std::uint8_t { unbound, whole, truth, term, items, range };
  struct Shared;
  friend void intrusive_ptr_add_ref(Shared* shared);
  friend void intrusive_ptr_release(Shared* shared);
  const Expr& term() const;
  Value far_member(long index) const;

  Form form_ = Form::unbound;
  long small_ = 0;
  boost::intrusive_ptr<Shared> shared_;
};

struct Value::Shared {
  long owners = 0;
  Values items = {};              // Of a range: its start and its step.
  std::optional<Expr> term = {};  // Of a list, once it has been asked for.
  int depth = 1;
  bool is_rising = false;
};

inline void intrusive_ptr_add_ref(Value::Shared* shared) { ++shared->owners; }
inline void intrusive_ptr_release(Value::Shared* shared) {
  if (--shared->owners == 0) std::default_delete<Value::Shared>()(shared);
}

inline Value Value::truth(bool holds) {
  Value value(holds ? 1 : 0);
  value.form_ = Form::truth;
  return value;
}

inline bool Value::is_rising() const { return form_ == Form::items && shared_->is_rising; }
inline const Values& Value::items() const { return shared_->items; }

inline Value Value::at(long index) const {
  const Values& parts = shared_->items;
  if (form_ == Form::items) return parts[static_cast<size_t>(index)];
  long member = 0;
  const bool is_near = parts[0].is_whole() && parts[1].is_whole() &&
                       !__builtin_mul_overflow(index, parts[1].small_, &member) &&
                       !__builtin_add_overflow(member, parts[0].small_, &member);
  return is_near ? Value(member) : far_member(index);
}

struct Identical {
  bool operator()(const Value& a, const Value& b) const { return identical(a, b); }
};

Value as_number(const Value& value);  // With solutions as their values, and products such as 2^2*3 multiplied out.
void require_room(long items);        // Fails as too_large past kMostItems.

}  // namespace reckon::programs
