// A worker's reply is one line. A long one comes after a line that holds only its length, so that the server can make
// room for it first.
#pragma once

#include <cstdlib>
#include <string>

namespace reckon {

constexpr size_t kLongestBareLine = size_t{64} << 10U;

inline std::string framed(std::string reply) {
  reply += '\n';
  if (reply.size() > kLongestBareLine) reply.insert(0, std::to_string(reply.size()) + '\n');
  return reply;
}

inline size_t announced_length(const std::string& line) { return std::strtoull(line.c_str(), nullptr, 10); }  // Or 0.

}  // namespace reckon
