#pragma once

#include <string>

namespace reckon::wolfram {

// A string literal on one line, in ASCII. With `raw_astral`, characters past U+FFFF stay as UTF-8.
std::string string_literal(std::string_view text, bool raw_astral = false);

// Wolfram's private-use characters as standard Unicode, or as \:xxxx where there is none. With `has_escapes`, as in
// InputForm, other characters that were written in that way become themselves.
std::string in_standard_unicode(std::string_view text, bool has_escapes = false);

}  // namespace reckon::wolfram
