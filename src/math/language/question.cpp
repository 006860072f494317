#include "math/language/question.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/language/evaluator.h"
#include "math/term/print.h"

namespace reckon {

const Expr* Question::next(const Parameter& parameter) {
  if (call_.evaluator == nullptr) {
    call_.parameters.push_back(parameter);
    return nullptr;
  }
  const std::optional<Expr>& value = call_.arguments.at(taken_++).value;
  return value ? &*value : nullptr;
}

const Argument& Question::argument(std::string_view name) const {
  return call_.arguments.at(std::ranges::find(call_.parameters, name, &Parameter::name) - call_.parameters.begin());
}

bool Question::is_declared(const Expr& symbol) const { return call_.evaluator->is_declared(symbol.name()); }

Judgement Question::judge(const Expr& raw, const Substitution& values) const {
  Frame frame = call_.frame;
  for (const auto& [name, value] : values) frame.bound[name.name()] = value;
  Judgement judgement = call_.evaluator->evaluate(raw, frame);
  judgement.value = canonical(judgement.value);
  return judgement;
}

Expr Question::evaluate(const Expr& raw, const Substitution& values) const {
  const Judgement judgement = judge(raw, values);
  rest_on(judgement.grounds);
  return judgement.value;
}

Judgement Question::resolve(const Expr& e) const { return call_.evaluator->resolve(e, call_.frame); }

long in_range(const Integer& argument, long least, long most) {
  if (argument < least) fail(Fault::bad_input, "{} is too small here: the least is {}.", quote(argument), least);
  if (argument > most) fail(Fault::too_large, "{} is past the limit here, which is {}.", quote(argument), most);
  return argument.get_si();
}

}  // namespace reckon
