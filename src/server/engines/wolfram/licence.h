// What Wolfram's own kernel needs to find its licence in the sandbox, and what it says when it has none.
#pragma once

#include "platform/confinement.h"

namespace reckon::wolfram {

// Passes on the variables that move its folders, and shows those. Only their Licensing folders can be written, since
// the kernel runs start-up files from the rest whenever the user starts it.
void show_licence(Confinement& confinement, std::vector<std::string>& variables);
bool mentions_licence(std::string_view printed);

}  // namespace reckon::wolfram
