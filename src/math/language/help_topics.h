// What help says of all that is not an op: the parts of the language, and the functions.
#pragma once

#include <span>
#include <string>
#include "math/term/functions.h"

namespace reckon {

struct Topic {
  std::string_view keywords;  // As those of an op.
  std::string_view text;
};
std::span<const Topic> language_topics();

std::string description_of(const Function& function);
std::string_view keywords_of(const Function& function);

}  // namespace reckon
