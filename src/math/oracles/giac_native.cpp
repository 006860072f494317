#include "math/oracles/giac_native.h"

#include <giac/config.h>
#include <giac/giac.h>

#include "base/failure.h"

// cmake/late_giac.ld keeps these apart from the constructors that run at the start.
using Constructor = void (*)();
extern "C" const Constructor giac_constructors[];      // NOLINT(modernize-avoid-c-arrays)
extern "C" const Constructor giac_constructors_end[];  // NOLINT(modernize-avoid-c-arrays)

// Giac refers to this, and the linker warns of the real one. A worker can make no file.
extern "C" char* tmpnam(char* /*name*/) noexcept { return nullptr; }

namespace reckon {
namespace {

using giac::gen;

class Conversion {
 public:
  Conversion() { giac::logptr(&silence_, &context_); }

  gen apply(const std::string& function, const Exprs& args) {
    const gen head(function, &context_);
    if (head.type != giac::_FUNC) fail(Fault::unable, "Giac has no function {}.", function);
    return giac::symbolic(*head._FUNCptr, args.size() == 1 ? outward(args[0]) : sequence(args, giac::_SEQ__VECT));
  }

  gen evaluate(const gen& question) { return giac::eval(question, 1, &context_); }

  Expr inward(const gen& g) {
    switch (g.type) {
      case giac::_INT_:
        return g.val;
      case giac::_ZINT:
        return Integer(*g._ZINTptr);
      case giac::_FRAC:
        return Expr::raw(Kind::call, {inward(g._FRACptr->num), inward(g._FRACptr->den)}, "/");
      case giac::_CPLX:
        return Expr::raw(Kind::add,
                         {inward(g._CPLXptr[0]), Expr::raw(Kind::mul, {inward(g._CPLXptr[1]), imaginary_unit()})});
      case giac::_VECT:
        return Expr::raw(Kind::call, items(g), "list");
      case giac::_IDNT: {
        const std::string name = g._IDNTptr->id_name;
        if (name == "infinity" || name == "undef") return Expr::constant("undefined");
        return is_constant_name(name) ? Expr::constant(name) : Expr::symbol(name);
      }
      case giac::_SYMB: {
        const gen& inside = g._SYMBptr->feuille;
        if (inside.type == giac::_IDNT && giac::is_inf(g)) {
          return Expr::raw(Kind::mul, {g.is_symb_of_sommet(giac::at_neg) ? -1 : 1, infinity()});
        }
        return Expr::raw(Kind::call, inside.type == giac::_VECT ? items(inside) : Exprs{inward(inside)},
                         g._SYMBptr->sommet.ptr()->s);
      }
      default:
        fail(Fault::unable, "Giac gave an inexact or unknown kind of value.");
    }
  }

 private:
  Exprs items(const gen& vector) {
    Exprs converted;
    for (const gen& item : *vector._VECTptr) converted.push_back(inward(item));
    return converted;
  }

  gen sequence(const Exprs& args, int subtype) {
    giac::vecteur converted;
    for (const Expr& arg : args) converted.push_back(outward(arg));
    return gen(converted, static_cast<short>(subtype));
  }

  static gen whole(const Integer& value) {
    if (value.fits_sshort_p()) return static_cast<int>(value.get_si());
    mpz_t copy;
    mpz_init_set(copy, value.get_mpz_t());
    gen result(copy);
    mpz_clear(copy);
    return result;
  }

  gen symbol(const Expr& e) {
    const auto known = symbols_.find(e.name());
    if (known != symbols_.end()) return known->second;
    const gen name = giac::identificateur(e.name());
    if (e.known(kInteger))
      giac::giac_assume(giac::makesequence(name, giac::change_subtype(giac::_INT_, giac::_INT_TYPE)), &context_);
    if (e.known(kNonnegative) || e.known(kNonpositive)) {
      const gen bound =
          e.known(kNonnegative) ? giac::symb_superieur_strict(name, 0) : giac::symb_inferieur_strict(name, 0);
      e.known(kInteger) ? giac::giac_additionally(bound, &context_) : giac::giac_assume(bound, &context_);
    }
    return symbols_[e.name()] = name;
  }

  gen outward(const Expr& e) {
    switch (e.kind()) {
      case Kind::number:
        return giac::rdiv(whole(e.integer()), whole(e.value().get_den()), &context_);
      case Kind::symbol:
        return symbol(e);
      case Kind::text:
        return gen(e.name(), &context_);
      case Kind::add:
        return giac::symbolic(giac::at_plus, sequence(e.args(), giac::_SEQ__VECT));
      case Kind::mul:
        return giac::symbolic(giac::at_prod, sequence(e.args(), giac::_SEQ__VECT));
      case Kind::pow:
        if (e.is_exp()) return giac::symbolic(giac::at_exp, outward(e[1]));
        if (e[1].is_integer() && e[1].value() < 0) {
          return giac::symbolic(giac::at_inv, outward(Expr::raw(Kind::pow, {e[0], Rational(-e[1].value())})));
        }
        return giac::symbolic(giac::at_pow, sequence(e.args(), giac::_SEQ__VECT));
      case Kind::call:
        if (e.is_named("of")) return giac::symbolic(giac::at_of, sequence(e.args(), giac::_SEQ__VECT));
        if (e.is_call("=")) return giac::symbolic(giac::at_equal, sequence(e.args(), giac::_SEQ__VECT));
        return e.is_list() ? sequence(e.args(), 0) : apply(e.name(), e.args());
      default:
        break;
    }
    if (e.name() == "e") return giac::symbolic(giac::at_exp, 1);
    // By name, since Debian's headers and library disagree on how Giac's constants are stored.
    return gen(e.name() == "inf" ? "+infinity" : e.name(), &context_);
  }

  std::ostream silence_{nullptr};
  giac::context context_;
  std::map<std::string, gen> symbols_;
};

}  // namespace

void start_giac() {
  static const Constructor* next = giac_constructors;
  while (next != giac_constructors_end) (*next++)();
}

Expr call_giac(const std::string& function, const Exprs& args) {
  giac::threads = 1;  // It would take one for each processor, and a worker may start none.
  Conversion conversion;
  return conversion.inward(conversion.evaluate(conversion.apply(function, args)));
}

std::string giac_version() { return GIAC_VERSION; }

}  // namespace reckon
