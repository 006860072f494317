#include "math/areas/units/conversion.h"
#include "math/areas/units/ops.h"

namespace reckon {

std::vector<Op> unit_ops() {
  return {
      declare<Conversion>({
          .name = "convert",
          .doc = "A quantity in another unit, also written `60 mph to m/s`. Names that are not defined are units, with "
                 "SI prefixes, or constants such as speed_of_light. degC and degF are temperatures, and delta_degC a "
                 "difference. Divide by the unit for the bare number. The query 'units' lists all names.",
          .examples = {{"convert(26.2 mi, km)", "42.1648128*km"},
                       {"-40 degF to degC", "-40*degC"},
                       {"m = 1200 kg; v = 90 km/h; convert(m*v^2/2, kJ)", "375*kJ"},
                       {"convert(planck_constant*speed_of_light/(500 nm), eV)", "2.47968396866401*eV"}},
          .keywords = "unit conversion quantity dimension dimensional pint UnitConvert celsius fahrenheit kelvin "
                      "temperature metric imperial physical codata ; constant miles kilometers pounds feet mass "
                      "speed light planck boltzmann avogadro analysis",
          .methods = {by_sizes_of_units},
          .statement = is_same_quantity,
          .test = test_same_quantity,
      }),
  };
}

}  // namespace reckon
