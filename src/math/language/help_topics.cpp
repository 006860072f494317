#include "math/language/help_topics.h"

#include <algorithm>
#include <array>
#include "base/text.h"

namespace reckon {
namespace {

constexpr std::array kTopics = std::to_array<Topic>({
    {"program statements define definition def lambda assign assignment let script recursion recursive memoize ; "
     "function variable several multiple own custom user name value store reuse result lines write",
     "A program is definitions and then a result, split by ; or line breaks: f(x) = x^2 + 1; a = f(2); f(a). Functions "
     "may recurse, and remember their values: a(0) = 1; a(n) = n*a(n - 1); a(10)."},
    {"loop while iterate iteration comprehension generator map filter select apply itertools cartesian brute force "
     "foreach accumulate cumsum ; list nested each every product pairs tuples search enumeration condition range",
     "Loops, map and filter are comprehensions: [k^2 for k in range(10) if k % 2 == 1]. Several for clauses give a "
     "Cartesian product: count(a + b == 7 for a in range(1, 7) for b in range(1, 7)). For a while loop, use next(...) "
     "or recursion."},
    {"list tuple array index indexing slice element append concatenate ; first last item entry access row column",
     "A list is [1, 2, 3], and a comprehension makes one: [k for k in range(5)]. Indices start at 0, as in Python: "
     "v[0], v[-1], v[1:3], v[::-1], A[0][1]. A list cannot be changed."},
    {"else conditional ternary cases branch ; statement then function",
     "A value that depends on a condition is a if c else b, or piecewise(c, a, b)."},
    {"str string chr ord substring palindrome ; text format digit",
     "There is no work on text. For the digits of a number, use digits(n, base) and from_digits(list, base): "
     "digits(n) == digits(n)[::-1] tests a palindrome. to_base(n, base) writes them out."},
    {"print return display ; output result",
     "The last statement is the result. For several values, end with a list: [a, b]."},
    {"int round rounding trunc truncate isqrt divmod ; nearest integer whole part decimal places division",
     "Whole parts are floor(x), ceil(x) and round(x, [places]). So isqrt(n) is floor(sqrt(n)), and divmod(a, b) is "
     "[floor(a/b), mod(a, b)]."},
    {"file csv tsv spreadsheet load open import loadtxt pandas dataframe dataset ; read data table column text path",
     R"(Give compute files={"d": "data.csv"}, a CSV or TSV table. Its columns go by name or number: mean(d["time"]), )"
     "d[0]. A graph's file is read in the same way."},
    {"steps derivation mistake homework chain wrong ; check verify work solution proof student first error algebra "
     "answer line",
     "To check steps, give them as a chain: verify((x + 1)^2 = x^2 + 2*x + 1 = x*(x + 2) + 1), or as a LaTeX align "
     "block. A false names the first link that fails, with a counterexample. Join equations that follow from one "
     "another with =>."},
    {"assume assumptions symbol declare ; variable positive real integer complex domain",
     R"(Symbols need no declaration, and are real. The argument 'assume' says more: "x > 0, n integer, z complex".)"},
    {"latex notation syntax unicode excel ; input",
     "expr may be plain (3x^2), SymPy, Sage, Wolfram or LaTeX, with the usual calls of NumPy, SciPy, R and "
     "spreadsheets, as in norm.cdf(1.96) and PMT(0.01, 36, 1000). The reply's input shows how it was read."},
    {"matrix matmul multiply multiplication ; power product add addition vector",
     "A matrix is a list of rows, and + * ^ are the sum, product and power: [[1, 1], [1, 0]]^5*[1, 0]."},
    {"degrees radians deg2rad ; angle convert",
     "Angles are in radians. For degrees, write sin(30°), and asin(1/2)*180/pi for the way back."},
    {"percent percentage", "15% * 80 is 12."},
});

struct Meaning {
  std::string_view names;
  std::string_view keywords;
  std::string_view gloss;
};

constexpr std::array kMeanings = std::to_array<Meaning>({
    {"sqrt", "radical ; square root", "the principal square root"},
    {"cbrt", "cube ; root", "the real cube root"},
    {"exp", "exponential", "e^x"},
    {"log", "logarithm ln ; natural base", "the natural logarithm, or log(x, base)"},
    {"abs", "absolute modulus ; value complex", "the absolute value"},
    {"heaviside", "; unit step function", "the unit step"},
    {"min", "; smallest least minimum list", "the least of its arguments"},
    {"max", "; greatest largest maximum list", "the greatest of its arguments"},
    {"re", "; real part complex number", "the real part"},
    {"im", "imaginary ; part complex number", "the imaginary part"},
    {"arg", "argument phase ; angle complex number", "the angle of a complex number"},
    {"conj", "conjugate ; complex number", "the complex conjugate"},
    {"sin", "sine", "in radians"},
    {"cos", "cosine", "in radians"},
    {"tan", "tangent", "in radians"},
    {"asin", "arcsine ; inverse sine", "in radians"},
    {"acos", "arccosine ; inverse cosine", "in radians"},
    {"atan", "arctangent ; inverse tangent", "in radians"},
    {"sinh cosh tanh", "hyperbolic ; sine cosine tangent", "a hyperbolic function"},
    {"uppergamma lowergamma", "incomplete ; gamma", "an incomplete gamma function, not regularized"},
    {"zeta", "riemann hurwitz", "Riemann's, or with two arguments Hurwitz's"},
    {"polylog", "polylogarithm dilogarithm", "polylog(s, z)"},
    {"erf erfc", "; error function", "an error function"},
    {"fresnels fresnelc", "fresnel ; integral", "a Fresnel integral"},
    {"lambertw", "lambert ; w", "Lambert's W, with the branch second"},
    {"besselj bessely besseli besselk", "bessel", "a Bessel function, with the order first"},
    {"airyai airybi", "airy", "an Airy function"},
    {"elliptic_k elliptic_e elliptic_f elliptic_pi", "; complete integral",
     "an elliptic integral with the parameter m"},
    {"hyper", "hypergeometric", "hyper([a, ...], [b, ...], z)"},
    {"appell_f1", "appell", "appell_f1(a, b1, b2, c, x, y), Appell's first function"},
    {"piecewise", "; defined function", "piecewise(condition, value, ..., otherwise)"},
});

const Meaning* meaning_of(const Function& function) {
  const auto* own =
      std::ranges::find_if(kMeanings, [&](const Meaning& m) { return is_word_of(function.name, m.names); });
  return own == kMeanings.end() ? nullptr : own;
}

}  // namespace

std::span<const Topic> language_topics() { return kTopics; }

std::string description_of(const Function& function) {
  if (const Meaning* meaning = meaning_of(function))
    return fmt::format("{} is a function: {}.", function.name, meaning->gloss);
  return fmt::format("{} is a function of {} argument(s), in mpmath's order.", function.name, function.least);
}

std::string_view keywords_of(const Function& function) {
  const Meaning* meaning = meaning_of(function);
  return meaning != nullptr ? meaning->keywords : "";
}

}  // namespace reckon
