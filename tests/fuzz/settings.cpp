#include "base/failure.h"
#include "cli/editing/settings_file.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace reckon::editing;
  const Entry entry{"a", "b", "/c"};
  std::string once;
  try {
    edit_json({data, size}, {"a", "b", std::nullopt});
    once = edit_json({data, size}, entry);
  } catch (const reckon::Failure&) {
    return 0;
  }
  if (edit_json(once, entry) != once) std::abort();
  return 0;
}
