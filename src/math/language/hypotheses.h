// What a value needs in order to be right. Hypotheses travel with their value, pass to whatever is computed from it,
// and are discharged by the binder or the branch that owns them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>
#include "math/term/walk.h"

namespace reckon {

// They differ only in when a reader needs to be told.
enum class Role : std::uint8_t {
  stated,   // The reply lists it.
  tacit,    // It goes without saying until its symbol gets values: a sum's bound is a count.
  defined,  // The input as written has a value: what it divides by is not 0, even if that has since cancelled.
  real,     // The input as written is real: exp(log(x)) has become x.
};

struct Hypothesis {
  Expr condition;
  Role role = Role::stated;
};

class Hypotheses {
 public:
  void add(const Expr& condition, Role role = Role::stated);
  void add(const Hypotheses& others);
  template <typename Predicate>
  void erase_if(Predicate&& unwanted) {
    std::erase_if(items_, unwanted);
  }

  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  bool empty() const { return items_.empty(); }
  Exprs with(std::initializer_list<Role> roles) const;
  Exprs denominators() const;  // What the `defined` ones keep from 0.

  void state_those_on(const Expr& symbol);  // The tacit ones.
  // With the values put in. Fails with `unable` if a stated or tacit one then does not hold.
  Hypotheses at(const Substitution& values) const;

 private:
  std::vector<Hypothesis> items_;
};

}  // namespace reckon
