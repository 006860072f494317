// Help and the reference page, from the declarations of the ops.
#pragma once

#include <string>
#include <string_view>

namespace reckon {

std::string help(std::string_view query);    // The catalog by area if the query is empty.
std::string reference(std::string_view op);  // Markdown: one op, or all if the name is empty.

}  // namespace reckon
