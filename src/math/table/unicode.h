// The one bridge to utf8proc.
#pragma once

#include <string>

namespace reckon::tables {

std::string composed(const std::string& text);  // In Unicode's form NFC, so that two spellings of é are equal.
std::string encoded(char32_t code);             // As UTF-8. Empty if it is no character.

}  // namespace reckon::tables
