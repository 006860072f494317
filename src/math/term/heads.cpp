#include "math/term/heads.h"

#include <unordered_map>

namespace reckon {

Head Head::named(std::string_view name) {
  static const auto heads = [] {
    std::unordered_map<std::string_view, Head> by_name;
    Head head;
    for (std::string_view rest = kHeadNames; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      ++head.index_;
      by_name[rest.substr(0, rest.find(' '))] = head;
    }
    return by_name;
  }();
  const auto found = heads.find(name);
  return found == heads.end() ? Head() : found->second;
}

}  // namespace reckon
