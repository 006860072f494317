// Boost does the parsing; the building of values and the writer are ours.
#include "base/json.h"

#include "base/failure.h"
#include "base/json_text.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace reckon;
  const std::string_view text(data, size);
  parse_json(to_json(json::value(text)));
  const json::value skimmed = scalar_at(text, "id");
  json::value value;
  try {
    value = parse_json(text);
  } catch (const Failure&) {
    return 0;
  }
  if (!skimmed.is_null() && !value.as_object().contains("id")) std::abort();
  const std::string exact = to_exact_json(value);
  if (to_exact_json(parse_json(exact)) != exact) std::abort();
  const std::string again = to_json(parse_json(to_json(value)));
  if (to_json(parse_json(again)) != again) std::abort();
  return 0;
}
