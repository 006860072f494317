#include "math/language/op.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "math/language/distribution_names.h"
#include "math/term/unknowns.h"

namespace reckon {

Candidate Candidate::no_value(std::string message) {
  Candidate candidate(Expr::constant("undefined"));
  candidate.why_none = std::move(message);
  return candidate;
}

std::string usage(const Op& op) {
  std::vector<std::string> names;
  for (const Parameter& parameter : op.parameters)
    names.push_back(parameter.optional ? fmt::format("[{}]", parameter.name) : std::string(parameter.name));
  return fmt::format("{}({})", op.name, join(names, ", "));
}

void Catalog::add(std::string_view area, std::vector<Op> ops) {
  if (ops_.empty()) std::ranges::for_each(split(kDistributionNames, ' '), reserve_name);
  for (Op& op : ops) {
    reserve_name(op.name);
    op.area = area;
    index_[op.name] = ops_.size();
    ops_.push_back(std::move(op));
  }
}

const Op* Catalog::find(std::string_view name) const {
  const auto found = index_.find(name);
  return found == index_.end() ? nullptr : &ops_[found->second];
}

}  // namespace reckon
