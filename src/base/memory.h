// The one budget for memory, and its parts. What the server does not use of it is for its children.
#pragma once

#include "base/allowance.h"

namespace reckon {

// A text is held this many times on its way through: as read, as parsed, as written with escapes, and in a buffer.
constexpr size_t kCopiesOfText = 4;

// At least what handling this JSON takes, found without parsing it.
size_t memory_to_parse(std::string_view text);

struct Memory {
  explicit Memory(long megabytes);

  long megabytes;
  std::shared_ptr<Allowance> uploads;   // Bodies on their way in.
  std::shared_ptr<Allowance> requests;  // Parsed, for as long as they run.
  std::shared_ptr<Allowance> replies;   // From when they are built until they are sent.
  std::shared_ptr<Allowance> cells;
  std::shared_ptr<Allowance> jobs;
  std::shared_ptr<Allowance> cut_results;
};

}  // namespace reckon
