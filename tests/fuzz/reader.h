#pragma once

#include <cstdlib>

#include "base/text.h"
#include "math/syntax/parse.h"
#include "math/term/print.h"

namespace reckon {

// Any text is read or refused, and whatever is read can be printed.
inline void read_and_print(const std::string& text) {
  static const Vocabulary vocabulary = {[](std::string_view name) {
                                          return is_word_of(
                                              name, "integrate diff sum product limit series solve dsolve det N plot");
                                        },
                                        [](std::string_view, std::string_view key) { return key == "dir"; },
                                        {}};
  try {
    const Expr tree = parse(text, vocabulary).tree;
    if (to_text(tree).empty()) std::abort();
  } catch (const Failure& failure) {
    const Fault fault = failure.fault();  // The word nan is refused as undefined.
    if (fault != Fault::bad_input && fault != Fault::too_large && fault != Fault::undefined) std::abort();
  }
}

}  // namespace reckon
