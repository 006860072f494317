// Each picture comes with a description in words, since some models cannot see images.
//
// Bounds are plain scalars, because a picture may show more than the range that is assumed of its variable.
#pragma once

#include "math/areas/graphs/question.h"
#include "math/language/op.h"

namespace reckon {

// Adds the last three parameters of a picture with axes.
template <typename Content>
struct Labelled : Content {
  using Content::Content;
  std::optional<std::string> title = this->optional("title", takes::word);
  std::optional<std::string> xlabel = this->optional("xlabel", takes::word);
  std::optional<std::string> ylabel = this->optional("ylabel", takes::word);
};

struct Curves : Question {
  using Question::Question;
  Expr exprs = required("exprs", takes::any);
  Expr var = required("var", takes::variable);
};

struct FunctionsOnRange : Curves {
  using Curves::Curves;
  Expr lower = defaulted("lower", takes::scalar, "-10");
  Expr upper = defaulted("upper", takes::scalar, "10");
};
using FunctionPlot = Labelled<FunctionsOnRange>;
Candidate by_tracing_functions(const FunctionPlot& q);
Check test_function_plot(const FunctionPlot& q, const Candidate& answer);

struct PathsOnRange : Curves {
  using Curves::Curves;
  Expr lower = required("lower", takes::scalar);
  Expr upper = required("upper", takes::scalar);
};
using ParametricPlot = Labelled<PathsOnRange>;
Candidate by_tracing_paths(const ParametricPlot& q);
Check test_parametric_plot(const ParametricPlot& q, const Candidate& answer);

template <typename Subject>
struct OnRectangle : Subject {
  using Subject::Subject;
  Expr x = this->required("x", takes::variable);
  Expr x_lower = this->required("x_lower", takes::scalar);
  Expr x_upper = this->required("x_upper", takes::scalar);
  Expr y = this->required("y", takes::variable);
  Expr y_lower = this->required("y_lower", takes::scalar);
  Expr y_upper = this->required("y_upper", takes::scalar);
};

struct DrawnEquations : Question {
  using Question::Question;
  Expr equations = required("equations", takes::any);
};
using ImplicitPlot = Labelled<OnRectangle<DrawnEquations>>;
Candidate by_marching_squares(const ImplicitPlot& q);

struct DrawnHeight : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
};
using SurfacePlot = Labelled<OnRectangle<DrawnHeight>>;
Candidate by_grid_of_heights(const SurfacePlot& q);
Check test_surface_plot(const SurfacePlot& q, const Candidate& answer);

struct DrawnData : Question {
  using Question::Question;
  Expr xs = required("xs", takes::any, {.takes_solutions = true});
  std::optional<Exprs> ys = optional("ys", takes::list);
  std::string style = defaulted("style", takes::word, "points", {.choices = "points lines bars"});
};
using DataPlot = Labelled<DrawnData>;
Candidate by_marking_points(const DataPlot& q);

struct GraphPlot : OnGraph {
  using OnGraph::OnGraph;
  std::optional<std::string> title = optional("title", takes::word);
};
Candidate by_spring_layout(const GraphPlot& q);

inline Check drawn_from_samples() { return unchecked("a picture is drawn from samples, and may miss narrow features"); }

}  // namespace reckon
