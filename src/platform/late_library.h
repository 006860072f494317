// A shared library that is loaded when it is first needed, so that a start does not wait for it.
#pragma once

namespace reckon {

// Null if the library cannot be loaded. It stays loaded, and a confined process can only find one that it has already.
void* open_library(const char* file);
void* function_in(const char* file, const char* name);  // Fails if the library or the function is missing.

}  // namespace reckon

// The function of that name, with the type that its header declares.
#define RECKON_LATE(file, name)                                                                          \
  ([] {                                                                                                  \
    static auto* const function = reinterpret_cast<decltype(name)*>(::reckon::function_in(file, #name)); \
    return function;                                                                                     \
  }())
