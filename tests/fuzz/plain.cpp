// The plain, paper, Unicode, SymPy and Wolfram notations, which share one reader.
#include "reader.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  std::string text(data, size);
  std::erase_if(text, [](char c) { return c == '\\' || c == '$'; });
  reckon::read_and_evaluate(text);
  return 0;
}
