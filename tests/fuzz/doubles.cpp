#include "base/failure.h"
#include "math/doubles/formula.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace reckon;
  try {
    doubles::math_eval({{"expr", std::string_view(data, size)}, {"vars", json::object{{"x", 2.5}}}}, 20'000);
  } catch (const Failure&) {
    return 0;
  }
  return 0;
}
