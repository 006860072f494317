// Each picture comes with a description in words, since some models cannot see images.
//
// Bounds are plain scalars, because a picture may show more than the range that is assumed of its variable.
#pragma once

#include "math/areas/graphs/question.h"
#include "math/language/opaque_terms.h"

namespace reckon {

// Adds the texts of a picture with axes.
template <typename Content>
struct Labelled : Content {
  using Content::Content;
  std::optional<std::string> title = this->optional("title", takes::word);
  std::optional<std::string> xlabel = this->optional("xlabel", takes::word);
  std::optional<std::string> ylabel = this->optional("ylabel", takes::word);
};

// Adds the names of its series, and the scales and limits of its axes.
template <typename Content>
struct Scaled : Labelled<Content> {
  using Labelled<Content>::Labelled;
  std::optional<Expr> labels = this->optional("labels", takes::names);
  std::string xscale = this->defaulted("xscale", takes::word, "linear", {.choices = "linear log"});
  std::string yscale = this->defaulted("yscale", takes::word, "linear", {.choices = "linear log"});
  std::optional<Exprs> xlim = this->optional("xlim", takes::list);
  std::optional<Exprs> ylim = this->optional("ylim", takes::list);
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
struct FunctionPlot : Scaled<FunctionsOnRange>, KnowsUnknowns {
  using Scaled::Scaled;
  std::optional<Expr> data = optional("data", takes::any);
};
Candidate by_tracing_functions(const FunctionPlot& q);
Check test_function_plot(const FunctionPlot& q, const Candidate& answer);

struct PathsOnRange : Curves {
  using Curves::Curves;
  Expr lower = required("lower", takes::scalar);
  Expr upper = required("upper", takes::scalar);
};
using ParametricPlot = Scaled<PathsOnRange>;
Candidate by_tracing_paths(const ParametricPlot& q);
Candidate by_tracing_in_space(const ParametricPlot& q, const Exprs& paths);
Check test_parametric_plot(const ParametricPlot& q, const Candidate& answer);

struct RadiiOnRange : Curves {
  using Curves::Curves;
  Expr lower = defaulted("lower", takes::scalar, "0");
  Expr upper = defaulted("upper", takes::scalar, "2*pi");
};
using PolarPlot = Scaled<RadiiOnRange>;
Candidate by_tracing_radii(const PolarPlot& q);
Check test_polar_plot(const PolarPlot& q, const Candidate& answer);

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
struct ImplicitPlot : Labelled<OnRectangle<DrawnEquations>> {
  using Labelled::Labelled;
  std::optional<Expr> labels = optional("labels", takes::names);
};
Candidate by_marching_squares(const ImplicitPlot& q);

struct DrawnHeight : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
};
using SurfacePlot = Labelled<OnRectangle<DrawnHeight>>;
Candidate by_grid_of_heights(const SurfacePlot& q);
Check test_surface_plot(const SurfacePlot& q, const Candidate& answer);

struct HeightWithLevels : OnRectangle<DrawnHeight> {
  using OnRectangle::OnRectangle;
  Expr levels = defaulted("levels", takes::any, "15");
};
using ContourPlot = Labelled<HeightWithLevels>;
Candidate by_filling_levels(const ContourPlot& q);
Check test_contour_plot(const ContourPlot& q, const Candidate& answer);

struct DrawnField : Question {
  using Question::Question;
  Expr field = required("field", takes::any);
};
using FieldPlot = Labelled<OnRectangle<DrawnField>>;
Candidate by_grid_of_arrows(const FieldPlot& q);
Check test_field_plot(const FieldPlot& q, const Candidate& answer);

struct DrawnData : Question {
  using Question::Question;
  Expr xs = required("xs", takes::any, {.takes_solutions = true});
  std::optional<Expr> ys = optional("ys", takes::any, {.takes_solutions = true});
  std::string style = defaulted("style", takes::word, "points", {.choices = "points lines bars scatter"});
};
struct DataPlot : Scaled<DrawnData> {
  using Scaled::Scaled;
  std::optional<Expr> curves = optional("curves", takes::any);
};
Candidate by_marking_points(const DataPlot& q);

struct BinnedData : Question {
  using Question::Question;
  Exprs data = required("data", takes::list);
  std::optional<Expr> bins = optional("bins", takes::any);
};
struct HistogramPlot : Scaled<BinnedData> {
  using Scaled::Scaled;
  std::string density = defaulted("density", takes::word, "false", {.choices = "true false"});
  std::optional<Expr> curves = optional("curves", takes::any);
};
Candidate by_counting_bins(const HistogramPlot& q);

struct GraphPlot : OnGraph {
  using OnGraph::OnGraph;
  std::optional<std::string> title = optional("title", takes::word);
};
Candidate by_spring_layout(const GraphPlot& q);

inline Check drawn_from_samples() { return unchecked("a picture is drawn from samples, and may miss narrow features"); }
inline Check only_drawn(const Question& /*q*/, const Candidate& /*answer*/) { return drawn_from_samples(); }

}  // namespace reckon
