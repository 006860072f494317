// Pictures of distributions of data, and of fields over the plane.
#include "math/areas/pictures/ops.h"
#include "math/areas/pictures/pictures.h"

namespace reckon {

std::vector<Op> field_picture_ops() {
  return {
      declare<HistogramPlot>({
          .name = "plot_histogram",
          .doc = "A PNG of how many values lie in each bin, and the counts. 'bins' is a count or a list of edges; a "
                 "bin holds its lower edge, and the last its upper one too. With density=true the area is 1, and "
                 "'curves' adds formulas.",
          .examples = {{"plot_histogram([1, 2, 2, 3, 5], 2)",
                        "Histogram of 5 values in 2 bins of width 2 from 1 to 5."}},
          .keywords = "hist histogram ; draw frequency bins",
          .methods = {by_counting_bins},
          .test = only_drawn,
      }),
      declare<ContourPlot>({
          .name = "plot_contour",
          .doc = "A PNG of the level curves of a function of two variables, with colours between them. 'levels' is a "
                 "list of values, or the most round ones to choose.",
          .examples = {{"plot_contour(x^2 - y^2, x, -2, 2, y, -2, 2)",
                        "Contours of x^2 - y^2 for x from -2 to 2 and y from -2 to 2."}},
          .keywords = "contourf contourplot heatmap isolines densityplot ; draw level curves map heat",
          .methods = {by_filling_levels},
          .test = test_contour_plot,
      }),
      declare<FieldPlot>({
          .name = "plot_vector_field",
          .doc = "A PNG of the field [P, Q] as arrows coloured by magnitude, with its zeros and their kinds. One "
                 "formula gives the slope field of dy/dx.",
          .examples = {{"plot_vector_field([y, -x], x, -1, 1, y, -1, 1)",
                        "Vector field [y, -x] for x from -1 to 1 and y from -1 to 1."}},
          .keywords = "quiver vectorplot streamplot portrait ; draw phase plane direction slope",
          .methods = {by_grid_of_arrows},
          .test = test_field_plot,
      }),
  };
}

}  // namespace reckon
