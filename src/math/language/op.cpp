#include "math/language/op.h"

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
  for (const std::string& name : split(kDistributionNames, ' ')) reserve_name(name);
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
