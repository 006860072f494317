#include "math/language/suggestions.h"

#include "base/text.h"
#include "math/term/functions.h"

namespace reckon {

void refuse_unknown_name(const std::string& name, size_t arguments, const Catalog& catalog) {
  std::vector<std::string> names;
  for (const Op& op : catalog.ops()) names.emplace_back(op.name);
  for (const Function& function : all_functions()) names.emplace_back(function.name);
  fail(Fault::bad_input, "'{0}' is not an op or a function.{1}{2} compute_help lists the ops.", excerpt(name),
       name.size() > 2 ? did_you_mean(name, names) : "",
       arguments == 1 ? fmt::format(" For a product, write {}*(...).", excerpt(name)) : "");
}

}  // namespace reckon
