// A picture claims nothing, so it is never more than `unchecked`.
#include "math/areas/pictures/ops.h"
#include "math/areas/pictures/pictures.h"

namespace reckon {
namespace {

Check only_laid_out(const GraphPlot& /*q*/, const Candidate& /*answer*/) {
  return unchecked("a drawing; its distances do not show weights");
}

}  // namespace

std::vector<Op> picture_ops() {
  return {
      declare<FunctionPlot>({
          .name = "plot",
          .doc =
              "A PNG of a formula, an ndsolve(...) or a list of them, and a description: range, zeros, extrema, poles. "
              "'data' adds [x, y] points, 'labels' names the curves, a scale is \"linear\" or \"log\", and ylim is "
              "[low, high].",
          .examples = {{"plot(x^2 - 1, x, -2, 2)", "Plot for x from -2 to 2."},
                       {"plot(1/sqrt(1 + w^2), w, 0.01, 100, xscale=\"log\", yscale=\"log\")",
                        "Plot for w from 0.01 to 100."}},
          .keywords =
              "draw chart visualize sketch matplotlib bode loglog semilogx semilogy ; graph function curve legend",
          .methods = {by_tracing_functions},
          .test = test_function_plot,
      }),
      declare<ParametricPlot>({
          .name = "plot_parametric",
          .doc = "A PNG of the curve [x(t), y(t)] or [x(t), y(t), z(t)], of a list of them, or of an ndsolve(...) in "
                 "two or three functions.",
          .examples = {{"plot_parametric([cos(t), sin(t)], t, 0, 2*pi)", "Parametric plot for t from 0 to 6.2832."}},
          .keywords = "trajectory helix ; draw",
          .methods = {by_tracing_paths},
          .test = test_parametric_plot,
      }),
      declare<PolarPlot>({
          .name = "plot_polar",
          .doc = "A PNG of the curve whose radius is a formula in the angle, or of a list of them, on x and y axes.",
          .examples = {{"plot_polar(1 + cos(theta), theta)", "Polar plot for theta from 0 to 6.2832."}},
          .keywords = "polarplot cardioid rose spiral ; draw",
          .methods = {by_tracing_radii},
          .test = test_polar_plot,
      }),
      declare<ImplicitPlot>({
          .name = "plot_implicit",
          .doc = "A PNG of the curves where equations hold. Inequalities are shaded: those of one list as one system, "
                 "and each inner list as a region of its own.",
          .examples = {{"plot_implicit(x^2 + y^2 = 1, x, -2, 2, y, -2, 2)",
                        "Implicit plot for x from -2 to 2 and y from -2 to 2."},
                       {"plot_implicit([y > x^2, x + y <= 2], x, -3, 2, y, -1, 5)",
                        "Implicit plot for x from -3 to 2 and y from -1 to 5."}},
          .keywords = "regionplot shade shaded ; draw curve region feasible",
          .methods = {by_marching_squares},
          .test = only_drawn,
      }),
      declare<SurfacePlot>({
          .name = "plot_surface",
          .doc = "A PNG of a function of two variables.",
          .examples = {{"plot_surface(x*y, x, -1, 1, y, -1, 1)",
                        "Surface of x*y for x from -1 to 1 and y from -1 to 1."}},
          .keywords = "3d ; draw",
          .methods = {by_grid_of_heights},
          .test = test_surface_plot,
      }),
      declare<DataPlot>({
          .name = "plot_data",
          .doc = "A PNG of data: two lists, one list, or [x, y] pairs. ys may be a list of series. The style is "
                 "points, lines or bars; names as xs give bars. 'curves' adds formulas, such as a fit.",
          .examples = {{"plot_data([1, 2, 3], [1, 4, 9])", "Plot of 3 points: x from 1 to 3; y from 1 to 9."},
                       {"plot_data([\"oak\", \"elm\"], [12, 7])", "Plot of 2 bars: oak 12, elm 7."}},
          .keywords = "scatter bar ; draw chart",
          .methods = {by_marking_points},
          .test = only_drawn,
      }),
  };
}

std::vector<Op> graph_picture_ops() {
  return {
      declare<GraphPlot>({
          .name = "plot_graph",
          .doc = "A PNG of a graph, with names up to 80 vertices and weights up to 60 edges.",
          .examples = {{"plot_graph([[A, B, 4], [B, C, 1]])",
                        "Undirected graph of 3 vertices and 2 edges; components: 1."}},
          .keywords = "layout ; draw network",
          .methods = {by_spring_layout},
          .test = only_laid_out,
      }),
  };
}

}  // namespace reckon
