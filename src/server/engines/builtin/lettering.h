// Keeps characters that no font has out of a picture. Pango draws such a one as a box with its code, and sizes that box
// for the device and not for gnuplot's coordinates, which are 200 times finer. So it would cover the whole plot.
#pragma once

#include <string>
#include <string_view>

namespace reckon {

bool may_need_other_fonts(std::string_view script);

// `fonts` has a line for each font, with its format and its ranges of characters, as "TrueType 20-7e a0". Replaces each
// other character of the script by an empty square, and gives a note that names them, or "" if there are none.
std::string replace_missing_characters(std::string& script, std::string_view fonts);

}  // namespace reckon
