#include "platform/late_library.h"

#include <dlfcn.h>

#include "base/failure.h"

namespace reckon {

void* open_library(const char* file) { return dlopen(file, RTLD_NOW | RTLD_LOCAL); }

void* function_in(const char* file, const char* name) {
  void* const library = open_library(file);
  void* const function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) fail(Fault::engine_lost, "This needs the library {}, which is not installed.", file);
  return function;
}

}  // namespace reckon
