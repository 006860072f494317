#pragma once

#include <stdexcept>
#include <string>

namespace reckon::auth {

// An error of OAuth. Its description is ours alone, in ASCII.
struct Refusal : std::runtime_error {
  Refusal(std::string code, const std::string& description, unsigned status = 400)
      : std::runtime_error(description), code(std::move(code)), status(status) {}
  std::string code;
  unsigned status;
};

}  // namespace reckon::auth
