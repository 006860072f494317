#include "reader.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  reckon::read_and_evaluate("$" + std::string(data, size));
  return 0;
}
