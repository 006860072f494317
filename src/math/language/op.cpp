#include "math/language/op.h"

#include "base/text.h"
#include "math/term/context.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Parameter read_parameter(std::string_view text) {
  static const std::vector<std::string> kinds = split(
      "any scalar integer list matrix word variable variables unknowns functions distribution graph names held", ' ');
  Parameter parameter;
  if (const size_t mark = text.find_first_of("?="); mark != std::string_view::npos) {
    parameter.optional = true;
    parameter.fallback = text.substr(mark + 1);
    text = text.substr(0, mark);
  }
  const size_t colon = text.find(':');
  parameter.name = text.substr(0, colon);
  if (colon != std::string_view::npos)
    parameter.takes = static_cast<Takes>(std::ranges::find(kinds, text.substr(colon + 1)) - kinds.begin());
  return parameter;
}

}  // namespace

const Expr& Args::operator[](size_t index) const {
  const std::optional<Expr>& value = values.at(index);
  if (!value) fail(Fault::bad_input, "Argument {} is missing. See compute_help.", index + 1);
  return *value;
}

long Args::within(size_t index, long least, long most) const {
  const Integer& value = integer(index);
  if (value < least) fail(Fault::bad_input, "{} is too small here: the least is {}.", quote(value), least);
  if (value > most) fail(Fault::too_large, "{} is past the limit here, which is {}.", quote(value), most);
  return value.get_si();
}

const std::string& Args::word(size_t index, std::string_view choices) const {
  const std::string& text = (*this)[index].name();
  if (!is_word_of(text, choices))
    fail(Fault::bad_input, "'{}' must be one of: {}.", excerpt(text), join(split(choices, ' '), ", "));
  return text;
}

void Catalog::add(std::string_view area, std::vector<Op> ops) {
  for (Op& op : ops) {
    op.area = area;
    for (const std::string& part : split(op.signature, ',')) op.parameters.push_back(read_parameter(part));
    index_[op.name] = ops_.size();
    ops_.push_back(std::move(op));
  }
}

const Op* Catalog::find(std::string_view name) const {
  const auto found = index_.find(name);
  return found == index_.end() ? nullptr : &ops_[found->second];
}

Answer run(const Op& op, const Args& args) {
  std::string reason = "No method found an answer. Try a simpler form, 'assume', or a numerical op.";
  for (const Method& method : op.methods) {
    if (context().late()) fail(Fault::out_of_time, "The time limit was reached.");
    try {
      std::optional<Answer> answer = method(args);
      if (!answer) continue;
      const Check check = answer->check ? *answer->check : op.check(args, answer->value);
      answer->check = check;
      if (!check.refuted()) return *answer;
      reason = "What was found failed its check, and is withheld. Try another form, or 'assume'.";
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::unable) throw;
      reason = failure.what();
    }
  }
  fail(Fault::unable, "{}: {}", op.name, reason);
}

}  // namespace reckon
