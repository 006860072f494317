#include "math/programs/program.h"

#include <sys/resource.h>

#include <algorithm>
#include "base/scoped.h"
#include "base/text.h"
#include "math/programs/comparing.h"
#include "math/term/constructs.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::programs {
namespace {

constexpr size_t kMostRemembered = 1'000'000;  // Values of one recursive function. Past that it starts afresh.
constexpr size_t kMostCached = 10'000;         // Of any other, so that calling it in a generator takes constant memory.
constexpr long kStepsWorthCaching = 16;        // Fewer cost about what it does to keep their value.

std::uintptr_t frame_address() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

// The rest of the stack is for the work that the deepest call does.
std::uintptr_t stack_for_calls() noexcept {
  constexpr rlim_t kMostCounted = rlim_t{1} << 30U;  // Of a stack with no limit.
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return std::min(stack.rlim_cur, kMostCounted) / 4 * 3;
}

const std::uintptr_t kStackForCalls = stack_for_calls();  // A confined worker can no longer ask.

bool is_pattern(const Expr& raw) {
  return raw.is(Kind::symbol) || (raw.is_list() && raw.size() > 0 && std::ranges::all_of(raw.args(), is_pattern));
}

// pi is a value that a clause may be for, though i and e are often parameters.
bool is_parameter(const Expr& raw) {
  return is_pattern(raw) && !(is_constant_name(raw.name()) && raw.name().size() > 1);
}

std::string shown_name(const Definition& definition) {
  const Expr& target = definition.clauses[0]->target;
  return target.name().substr(construct::is_defined_call(target) ? 1 : 0);
}

bool is_for(const Definition::Case& clause, const FewValues& arguments, const Definition& definition, Run& run) {
  bool is_open = false;
  for (const auto& [place, code] : clause.fixed) {
    const Value wanted = code.value(run);
    const Value& given = arguments[place];
    if (given.is_plain() || given.is_list() || !as_number(given).expr().has_symbols()) {
      if (!are_equal(wanted, given, run)) return false;
      continue;
    }
    const std::optional<bool> is_same = settled(Value(equation(as_number(given).expr(), wanted.expr())), run);
    if (is_same == false) return false;
    is_open |= !is_same;
  }
  if (is_open)
    fail(Fault::unable, "{} is defined by cases, so it needs numbers. For a formula, try rsolve or piecewise.",
         shown_name(definition));
  return true;
}

// In f(x) = integrate(x*t, t, 0, 1), the t of f(t) is another t. In D(p) = diff(p, x), and in c(f) =
// integrate(f*sin(x), x, 0, pi), the argument is a formula in the op's variable. Only the parameter's name tells the
// second kind from the first.
void find_neighbours(const Clause& clause, const Catalog& catalog, Definition& definition) {
  for_each_part(clause.body, [&](const Expr& e) {
    for (const std::string& variable : binder_of(e, catalog).names) {
      const Names inside = free_names(e[0], catalog);
      for (size_t i = 0; i < clause.target.size() && inside.contains(variable); ++i) {
        const std::string& name = clause.target[i].name();
        if (name != variable && inside.contains(name) && is_word_of(name, "x y z t s u v w r a b c k m n tau xi theta"))
          definition.beside_variables.emplace_back(i, Expr::symbol(variable));
      }
    }
  });
}

}  // namespace

Program::Program(const Expr& tree, const Exprs& functions, Evaluator& evaluator, Frame frame)
    : source_(tree, functions, evaluator), frame_(std::move(frame)), lowest_frame_(frame_address() - kStackForCalls) {
  read_listed_variables(source_);
  read_indices(source_);
  read_derivatives(source_);
  read_remaining_names(source_);
  for (const Clause& clause : source_.clauses) {
    definitions_[clause.target.name()].clauses.push_back(&clause);
    if (clause.target.size() > 0) find_neighbours(clause, evaluator.catalog(), definitions_[clause.target.name()]);
    if (clause.target.is(Kind::symbol)) evaluator.define(clause.target.name(), clause.body);
  }
  for (auto& [name, definition] : definitions_) {
    for (const std::string& other : source_.reach(name)) {
      if (other != name && (!defines(other) || definition.clauses[0]->is_var)) definition.captures.push_back(other);
    }
    for (const Clause* clause : definition.clauses)
      definition.is_recursive |= source_.reach(clause->body).contains(name);
  }
  evaluator.interpreter = this;
}

bool Program::runs(const Expr& raw) const {
  if (raw.is(Kind::symbol)) return defines(raw.name()) && !definitions_.at(raw.name()).clauses[0]->is_var;
  return construct::is_construct(raw) || construct::is_defined_call(raw) || is_builtin(raw);
}

Expr Program::run(const Expr& raw, const Frame& frame, Grounds& grounds) {
  Compiler compiler(*this);
  Values slots;
  for (const std::string& name : names_needed_by(raw)) {
    const auto bound = frame.bound.find(name);
    if (bound == frame.bound.end()) continue;
    compiler.bind(name);
    slots.emplace_back(bound->second);
  }
  const Code code = compiler.code(raw);
  slots.resize(compiler.slots());
  Ledger ledger;
  Run run{*this, frame, slots.data(), ledger};
  const Expr value = code.value(run).expr();
  if (const std::shared_ptr<const Grounds> own = ledger.close()) grounds.add(*own);
  return value;
}

Definition& Program::definition(const std::string& name, size_t arguments) {
  const auto found = definitions_.find(name);
  if (found == definitions_.end()) fail(Fault::bad_input, "{} has no definition.", name.substr(1));
  for (const Clause* clause : found->second.clauses) {
    if (clause->target.size() != arguments)
      fail(Fault::bad_input, "{} is defined as {}, and is called with {} arguments.", shown_name(found->second),
           quote(clause->target), arguments);
  }
  return found->second;
}

Names Program::names_needed_by(const Expr& raw) const {
  const Names free = free_names(raw, evaluator().catalog());
  Names needed = free;
  for (const std::string& name : free) {
    if (const auto found = definitions_.find(name); found != definitions_.end())
      needed.insert(found->second.captures.begin(), found->second.captures.end());
  }
  return needed;
}

Definition::Case Program::compile(const Clause& clause, const Definition& definition) {
  Compiler compiler(*this);
  Definition::Case own;
  for (const std::string& name : definition.captures) compiler.bind(name, true);
  Names seen;
  for (size_t i = 0; i < clause.target.size(); ++i) {
    const Expr& parameter = clause.target[i];
    if (is_parameter(parameter) && !seen.contains(parameter.name())) {
      own.named.emplace_back(i, compiler.bind_pattern(parameter));
      seen.merge(names_in(parameter));
    } else if (std::ranges::all_of(names_in(parameter), [&seen](const std::string& name) {
                 return seen.contains(name) || is_constant_name(name);
               })) {
      own.fixed.emplace_back(i, compiler.code(parameter));
    } else {
      fail(Fault::bad_input, "In {}, a parameter is a name or a number. Write a(n) = ... a(n - 1) ....",
           quote(clause.target));
    }
  }
  own.body = clause.is_var ? compiler.by_evaluator(clause.target) : compiler.code(clause.body);
  own.slots = compiler.slots();
  return own;
}

Definition::Compiled& Program::compiled(Definition& definition, long digits) {
  if (const auto known = definition.by_digits.find(digits); known != definition.by_digits.end()) return known->second;
  Definition::Compiled code{frame_};
  code.frame.scope.digits = digits;
  for (const Clause* clause : definition.clauses) code.cases.push_back(compile(*clause, definition));
  std::ranges::stable_sort(code.cases, std::greater(), [](const Definition::Case& own) { return own.fixed.size(); });
  if (std::ranges::count_if(code.cases, [](const Definition::Case& own) { return own.fixed.empty(); }) > 1)
    fail(Fault::bad_input, "{} is defined twice. For cases, write a if condition else b.", shown_name(definition));
  return definition.by_digits[digits] = std::move(code);
}

void Program::require_stack() const {
  if (depth_ <= kDeepestCall && frame_address() > lowest_frame_) return;
  fail(Fault::too_large,
       "The recursion is too deep: 20,000 calls at most. Check that it reaches a first value, or work upwards, as in "
       "[a(n) "
       "for n in range(100001)][-1].");
}

Value Program::computed(Definition& definition, const Definition::Compiled& code, const FewValues& arguments,
                        Ledger& ledger) {
  const size_t count = arguments.size() - definition.captures.size();
  if (definition.active_calls > 0 && count == 0)
    fail(Fault::bad_input, "{} is defined by itself. A name keeps its one value, so give the new one another name.",
         shown_name(definition));
  if (definition.active_calls > 0 && definition.is_recursive && open_choices > definition.open_choices_at_call)
    fail(Fault::unable, "{} recurses on a condition with symbols, so it needs numbers. For a formula, try rsolve.",
         shown_name(definition));
  const Scoped deeper(depth_, depth_ + 1);
  const Scoped active(definition.active_calls, definition.active_calls + 1);
  const Scoped choices(definition.open_choices_at_call, open_choices);
  require_stack();
  count_item();
  for (const Definition::Case& own : code.cases) {
    boost::container::small_vector<Value, 8> slots(arguments.begin() + static_cast<long>(count), arguments.end());
    slots.resize(own.slots);
    Run run{*this, code.frame, slots.data(), ledger};
    for (const auto& [place, assign] : own.named) assign(run, arguments[place]);
    if (own.fixed.empty() || is_for(own, arguments, definition, run)) return own.body.value(run);
  }
  Exprs given;
  for (size_t i = 0; i < count; ++i) given.push_back(arguments[i].expr());
  fail(Fault::bad_input, "{} has no definition. Add one for it.",
       quote(construct::make(shown_name(definition), given)));
}

Value Program::without_capture(Definition& definition, FewValues arguments, const Substitution& renamed, Run& caller) {
  Substitution back;
  for (const auto& [symbol, fresh] : renamed) back[fresh] = symbol;
  for (const auto& [place, variable] : definition.beside_variables)
    arguments[place] = Value(substitute(arguments[place].expr(), renamed));
  Ledger ledger;
  Run inner{*this, caller.frame, nullptr, ledger};
  const Expr value = call(definition, std::move(arguments), inner).expr();
  Grounds grounds = std::move(ledger.grounds());
  grounds.hypotheses = grounds.hypotheses.at(back);
  caller.ledger.add(grounds);
  return Value(substitute(value, back));
}

Value Program::call(Definition& definition, FewValues arguments, Run& caller) {
  Substitution renamed;
  for (const auto& [place, variable] : definition.beside_variables) {
    for (const Expr& symbol : arguments[place].is_plain() ? Exprs() : symbols_of(arguments[place].expr())) {
      if (symbol != variable) continue;
      if (const std::string& name = definition.clauses.back()->target[place].name(); is_word_of(name, "y u v w")) {
        fail(Fault::bad_input,
             "In {0}, {1} could be a number or a formula in {2}. Call it f for a formula, or rename the inner {2}.",
             shown_name(definition), name, variable.name());
      }
      renamed.try_emplace(symbol, fresh_symbol(symbol.facts()));
    }
  }
  if (!renamed.empty()) return without_capture(definition, std::move(arguments), renamed, caller);
  Definition::Compiled& code = compiled(definition, caller.frame.scope.digits);
  if (!code.values.empty()) {
    if (const auto known = code.values.find(arguments); known != code.values.end())
      return known->second.use(caller.ledger);
  }
  const long steps_before = steps_taken();
  Ledger ledger;
  Value value = computed(definition, code, arguments, ledger);
  Kept kept{std::move(value), ledger.close()};
  const bool is_name = arguments.size() == definition.captures.size();
  if (!definition.is_recursive && !is_name && steps_taken() - steps_before < kStepsWorthCaching)
    return kept.use(caller.ledger);
  if (code.values.size() >= (definition.is_recursive ? kMostRemembered : kMostCached)) code.values.clear();
  return code.values.insert_or_assign(std::move(arguments), std::move(kept)).first->second.use(caller.ledger);
}

}  // namespace reckon::programs
