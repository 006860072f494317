#include "base/failure.h"
#include "server/engines/wolfram_text/characters.h"
#include "server/engines/wolfram_text/lexer.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace reckon::wolfram;
  const std::string_view text(data, size);
  if (string_literal(in_standard_unicode(text, true)).find_first_of("\r\n") != std::string::npos) std::abort();
  Lexed lexed;
  try {
    lexed = lex(text);
  } catch (const reckon::Failure&) {
    return 0;
  }
  // What the kernel gets has no symbol that was not seen.
  try {
    for (const std::string& symbol : lex(lexed.code).symbols) {
      if (!lexed.symbols.contains(symbol)) std::abort();
    }
  } catch (const reckon::Failure&) {
    return 0;
  }
  return 0;
}
