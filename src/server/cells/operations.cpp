#include "server/cells/operations.h"

#include "base/text.h"

namespace reckon::cells {

Task<const Operation*> Operations::find(std::string name) {
  if (!known.contains(name) && load_more) {
    const auto load = load_more;
    std::map<std::string, Operation> more = co_await load();
    known.merge(more);
    load_more = nullptr;
  }
  if (const auto found = known.find(name); found != known.end()) co_return &found->second;
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& entry : known) names.push_back(entry.first);
  fail(Fault::bad_input, "Unknown op \"{}\".{} Use math_eval, compute, or an op that compute_help lists.",
       excerpt(name), did_you_mean(name, names));
}

}  // namespace reckon::cells
