// What ndsolve is asked, as y' = f(t, y) for a vector of states: each function, and its derivatives below its order.
#pragma once

#include <map>
#include "math/areas/numerical/float_formulas.h"

namespace reckon::ode {

constexpr size_t kMostStates = 200;  // A stiff step takes the cube of this.

// What a term with dirac adds to each state, in passing its place from the left.
struct Impulse {
  Real place;
  Exprs jumps;
};

// The value of a state at one of the places of the conditions.
struct StateAtPlace {
  Expr symbol;
  size_t state;
  Real place;
};

struct FirstOrderSystem {
  // Fails as bad_input if the problem has the wrong shape, and as unable if it is of a kind that is not solved.
  FirstOrderSystem(const Expr& equations, const Exprs& functions);

  size_t size() const { return states.size(); }
  bool has_initial_values() const { return places.size() == 1; }
  bool is_linear() const;                                    // In the conditions too.
  Real take_place(const Expr& place);                        // Fails if it rounds to the same as another.
  std::string name_of(size_t state) const;                   // As y'.
  std::string place_text(Real place, int digits = 6) const;  // As t = 1.5.

  Expr t;
  Exprs uses;                  // Of the states, as y'(t).
  Exprs states;                // A symbol for each.
  Exprs slopes;                // In t and the states.
  std::vector<size_t> wanted;  // The states that were asked for.
  std::vector<Impulse> impulses;

  Vector places;     // Of the conditions, rising.
  Exprs conditions;  // Each is 0. They are in the symbols of `tied`.
  std::vector<StateAtPlace> tied;
  Exprs initial_values;               // If there is one place.
  std::map<Real, Expr> exact_places;  // Of the conditions, the impulses and the jumps.
};

bool is_sought_function(const Expr& e);  // A call such as y'(t), of a name that is not the language's.
Real place_on_line(const Expr& place);   // Fails unless it is a finite real number.

}  // namespace reckon::ode
