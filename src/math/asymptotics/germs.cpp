#include "math/asymptotics/germs.h"

namespace reckon {

AsymptoticSeries Germs::expand(const Expr&, size_t, const std::optional<Expr>&) { fail(Fault::unable, "No expansion."); }
std::optional<Expr> Germs::limit(const Expr&) { fail(Fault::unable, "No expansion."); }
int Germs::sign(const Expr&) { fail(Fault::unable, "No expansion."); }
bool Germs::is_real(const Expr&) { fail(Fault::unable, "No expansion."); }
Exprs Germs::phases_of(const Expr&) const { fail(Fault::unable, "No expansion."); }
Expr Germs::angle_of(const Expr&) const { fail(Fault::unable, "No expansion."); }
const Approach& Germs::approach() const { fail(Fault::unable, "No expansion."); }
const Scope& Germs::scope() const { fail(Fault::unable, "No expansion."); }
std::vector<Case> in_each_case(const Approach&, const Scope&, const std::function<std::optional<Expr>(Germs&)>&) { return {}; }
std::vector<Case> limit_cases(const Expr&, const Approach&, const Scope&) { return {}; }
Expr no_limit() { return Expr::text("no limit"); }
std::optional<Expr> plain_limit(const Expr&, const Approach&, const Scope&) { return {}; }

}  // namespace reckon
