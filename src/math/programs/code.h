// Compiled parts of a program, and what they have while they run.
#pragma once

#include <span>
#include "math/language/evaluator.h"
#include "math/programs/value.h"

namespace reckon::programs {

class Program;

// Gathers the grounds of the values that one piece of work uses. Exact arithmetic has none, and allocates nothing.
class Ledger {
 public:
  Ledger();
  Grounds& grounds();
  void add(const Grounds& others);
  std::shared_ptr<const Grounds> close();  // Null if there are none.
  long serial() const { return serial_; }

 private:
  std::shared_ptr<Grounds> grounds_;
  long serial_;
};

// A value that is kept. Whatever uses it again inherits its grounds again.
struct Kept {
  Value value;
  std::shared_ptr<const Grounds> grounds;
  long last_ledger = 0;

  const Value& use(Ledger& ledger) {
    if (grounds && std::exchange(last_ledger, ledger.serial()) != ledger.serial()) ledger.add(*grounds);
    return value;
  }
};

// One call of a function, or one part of the request.
struct Run {
  Program& program;
  const Frame& frame;
  Value* slots;  // The values of the names that it binds.
  Ledger& ledger;

  Value evaluated(const Expr& raw, const Frame& inner) const;  // By the evaluator.
  // An operator or a call like `raw`, on these operands, by the evaluator.
  Value evaluated_on(const Expr& raw, std::span<const Value> operands) const;
};

// A slot or a constant is read where it lies. Anything else is computed.
class Code {
 public:
  using Function = std::function<Value(Run&)>;

  Code() = default;
  explicit Code(Value constant) : constant_(std::move(constant)) {}
  template <std::invocable<Run&> Closure>
  Code(Closure closure) : function_(std::move(closure)) {}
  static Code of_slot(size_t slot);

  bool is_computed() const { return static_cast<bool>(function_); }
  // `room` holds the value if it has no other place.
  const Value& in(Run& run, Value& room) const {
    if (slot_ >= 0) return run.slots[slot_];
    return function_ ? room = function_(run) : constant_;
  }
  Value value(Run& run) const { return slot_ >= 0 ? run.slots[slot_] : function_ ? function_(run) : constant_; }

 private:
  long slot_ = -1;
  Value constant_;
  Function function_;
};
using Codes = std::vector<Code>;

using Test = std::function<bool(Run&)>;
using Visit = std::function<bool(const Value&)>;  // False stops the stream.
// Gives each item in turn, keeps none, and says whether it came to the end.
using Stream = std::function<bool(Run&, const Visit&)>;

// Whether the reader of a stream may stop it early. If not, one that cannot end in time is not started.
enum class Reading : std::uint8_t { whole, until_found };

void count_item();  // Charges the meter for one turn of a loop.
FewValues values_of(const Codes& codes, Run& run);

}  // namespace reckon::programs
