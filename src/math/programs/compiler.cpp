#include "math/programs/compiler.h"

#include <algorithm>
#include "math/language/solutions.h"
#include "math/programs/program.h"
#include "math/programs/streams.h"
#include "math/term/constructs.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

// It is computed when it is first needed, since a branch that is not taken may have no value.
Code computed_once(Code code) {
  return [code = std::move(code), kept = std::make_shared<Kept>()](Run& run) {
    if (!kept->value.is_bound()) {
      Ledger own;
      Run inner{run.program, run.frame, run.slots, own};
      Value value = code.value(inner);
      *kept = {std::move(value), own.close()};
    }
    return kept->use(run.ledger);
  };
}

// [y, x] takes [x = 1, y = 2] by name, and also the list of one such solution that solve gives.
Value in_order_of(const Expr& pattern, const Value& given) {
  const Value items = given.size() == 1 && pattern.size() > 1 && given.at(0).is_list() ? given.at(0) : given;
  if (items.size() == 0 || items.at(0).is_plain() || items.at(0).is_list()) return given;
  const Exprs solutions = items.expr().args();
  if (!std::ranges::all_of(solutions, is_solution)) return given;
  Values named;
  for (const Expr& name : pattern.args()) {
    const auto is_its_own = [&name](const Expr& solution) { return solution[0] == name; };
    if (std::ranges::count_if(solutions, is_its_own) == 1)
      named.emplace_back(*std::ranges::find_if(solutions, is_its_own));
  }
  return named.size() == solutions.size() ? Value(std::move(named)) : items;
}

}  // namespace

size_t Compiler::bind(const std::string& name, bool may_be_unbound) {
  bindings_.push_back({name, slots_, may_be_unbound});
  return slots_++;
}

Assignment Compiler::bind_pattern(const Expr& pattern) {
  if (!pattern.is_list())
    return [slot = bind(pattern.name())](Run& run, const Value& value) { run.slots[slot] = value; };
  std::vector<Assignment> parts;
  for (const Expr& part : pattern.args()) parts.push_back(bind_pattern(part));
  return [parts, pattern](Run& run, const Value& given) {
    const Value value =
        given.is_list() && given.size() > 0 && !given.at(0).is_whole() ? in_order_of(pattern, given) : given;
    if (!value.is_list() || value.size() != std::ssize(parts))
      fail(Fault::bad_input, "{} needs a list of {} items, and {} is not one.", quote(pattern), parts.size(),
           quote(value.expr()));
    for (size_t i = 0; i < parts.size(); ++i) parts[i](run, value.at(static_cast<long>(i)));
  };
}

const Compiler::Binding* Compiler::find(const std::string& name) {
  const auto found =
      std::find_if(bindings_.rbegin(), bindings_.rend(), [&name](const Binding& b) { return b.name == name; });
  if (found == bindings_.rend()) return nullptr;
  lowest_used_ = std::min(lowest_used_, found->slot);
  return &*found;
}

Code Compiler::code(const Expr& raw) {
  const size_t outer_slots = slots_;
  const size_t outer_lowest = std::exchange(lowest_used_, SIZE_MAX);
  Code compiled = uncached(raw);
  const bool is_constant = lowest_used_ >= outer_slots;
  lowest_used_ = std::min(lowest_used_, outer_lowest);
  return is_constant && compiled.is_computed() && !bindings_.empty() ? computed_once(std::move(compiled)) : compiled;
}

Codes Compiler::codes(const Exprs& raw) {
  Codes all;
  all.reserve(raw.size());
  for (const Expr& each : raw) all.push_back(code(each));
  return all;
}

Code Compiler::uncached(const Expr& raw) {
  if (raw.is(Kind::symbol)) return name(raw);
  if (raw.size() == 0 && !raw.is(Kind::call)) return Code(Value(raw));
  if (raw.is_list()) {
    return [items = codes(raw.args())](Run& run) {
      Values values;
      values.reserve(items.size());
      for (const Code& item : items) values.push_back(item.value(run));
      return Value(std::move(values));
    };
  }
  if (construct::is_defined_call(raw)) return call_of(raw.name(), codes(raw.args()));
  if (construct::is_generator(raw))
    return [items = stream(raw, Reading::whole)](Run& run) { return Value(collected(items, run)); };
  if (raw.is_named(construct::kIndex)) return compile_index(raw, *this);
  for (const auto compile : {compile_builtin, compile_on_whole_numbers, compile_arithmetic, compile_condition}) {
    if (std::optional<Code> compiled = compile(raw, *this)) return *std::move(compiled);
  }
  return by_evaluator(raw);
}

Code Compiler::name(const Expr& symbol) {
  const Binding* binding = find(symbol.name());
  if (binding != nullptr && !binding->may_be_unbound) return Code::of_slot(binding->slot);
  const size_t slot = binding != nullptr ? binding->slot : SIZE_MAX;
  Code outer = program_.defines(symbol.name()) ? call_of(symbol.name(), {})
                                               : Code([symbol](Run& run) { return run.evaluated(symbol, run.frame); });
  if (slot == SIZE_MAX) return outer;
  return [slot, outer = std::move(outer)](Run& run) {
    return run.slots[slot].is_bound() ? run.slots[slot] : outer.value(run);
  };
}

// A symbol that a definition leaves free takes the value that it has where the definition is used.
Code Compiler::call_of(const std::string& name, Codes arguments) {
  Definition& definition = program_.definition(name, arguments.size());
  for (const std::string& captured : definition.captures) {
    const Binding* binding = find(captured);
    arguments.push_back(binding != nullptr ? Code::of_slot(binding->slot) : Code());
  }
  return [&definition, arguments = std::move(arguments)](Run& run) {
    return run.program.call(definition, values_of(arguments, run), run);
  };
}

Code Compiler::by_evaluator(const Expr& raw) {
  std::vector<Binding> used;
  for (const std::string& name : program_.names_needed_by(raw)) {
    if (const Binding* binding = find(name)) used.push_back(*binding);
  }
  return [raw, used](Run& run) {
    const auto frame = std::make_unique<Frame>(run.frame);  // Recursions are deep, so it is kept off the stack.
    for (const Binding& binding : used) {
      if (run.slots[binding.slot].is_bound()) frame->bound[binding.name] = run.slots[binding.slot].expr();
    }
    return run.evaluated(raw, *frame);
  };
}

}  // namespace reckon::programs
