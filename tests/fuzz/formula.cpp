#include "math/term/formula.h"

#include "base/failure.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    reckon::read_formula({data, size});
  } catch (const reckon::Failure&) {
    return 0;
  }
  return 0;
}
