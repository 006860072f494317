// Bytes of the server's own memory, which callers claim before they use them. Only for the event loop's thread.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/async.h"

namespace reckon {

// One part of the memory budget. Large claims leave an eighth of it for small ones, and one caller takes at most
// half, unless that is by a single claim.
class Allowance {
 public:
  Allowance(std::string purpose, size_t capacity) : purpose_(std::move(purpose)), capacity_(capacity) {}

  // Drops something that can be done without, and says whether there was anything. `own` asks for the caller's.
  std::function<bool(const std::string& caller, bool own)> evict;

 private:
  friend class Claim;
  size_t largest_claim() const { return capacity_ - capacity_ / 8; }
  bool has_space(size_t more, size_t whole) const;
  bool is_fair(const std::string& caller, size_t more, size_t whole) const;

  std::string purpose_;
  size_t capacity_;
  size_t used_ = 0;
  struct Held {
    size_t all = 0;
    size_t in_small_claims = 0;
  };
  std::map<std::string, Held> held_;
  Condition freed_;
};

// Some of an allowance, which goes back when this is dropped. It starts at no bytes.
class Claim {
 public:
  Claim(std::shared_ptr<Allowance> allowance, std::string caller)
      : allowance_(std::move(allowance)), caller_(std::move(caller)) {}
  ~Claim() { assume(0); }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  const std::string& caller() const { return caller_; }
  bool try_resize(size_t bytes);
  void resize_now(size_t bytes);  // Fails with too_large if it could never fit, and with `unable` if it does not now.
  Task<> resize(size_t bytes, Budget budget);  // The same, but it waits up to ten seconds first.
  void assume(size_t bytes);                   // For memory that is in use already, whether or not it fits.

 private:
  std::shared_ptr<Allowance> allowance_;
  std::string caller_;
  size_t bytes_ = 0;
};

inline std::string caller_of(const Budget& budget) { return budget.memory ? budget.memory->caller() : ""; }
// Resizes the budget's claim, if it has one.
Task<> make_room(Budget budget, size_t bytes);

}  // namespace reckon
