#include "worker/requests.h"

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/ball.h"
#include "math/arith/pari.h"
#include "math/oracles/giac.h"
#include "platform/confine.h"
#include "worker/cell_requests.h"
#include "worker/compute.h"
#include "worker/foreign_values.h"
#include "worker/help.h"
#include "worker/shared_state.h"

namespace reckon {
namespace {

json::object refusal(Fault fault, std::string_view message) {
  return {{"error", json::object{{"kind", fault_name(fault)}, {"message", message}}}};
}

json::object perform(const json::object& request) {
  const std::string_view task = string_at(request, "task");
  if (task == "compute") return compute_request(request);
  if (task == "cell") return cell_request(string_at(request, "op"), object_at(request, "args"));
  if (task == "export") return {{"vars", exported(object_at(request, "vars"))}};
  if (task == "import") return imported(object_at(request, "value"));
  if (task == "cell_ops") return {{"ops", cell_ops()}};
  if (task == "help") return {{"text", help(string_at(request, "query"))}};
  if (task == "reference") return {{"text", reference(string_at(request, "query"))}};
  return {{"libraries", fmt::format("Giac {}, FLINT {}, {}", giac_version(), FLINT_VERSION, pari_version())},
          {"open_doors", join(open_doors(), ", ")}};
}

}  // namespace

json::object answer_request(const json::object& request) {
  Context fresh;
  // Stops a little before the server's deadline, so that "unable" can be said instead of being killed.
  fresh.deadline = Clock::now() + seconds(number_at(request, "seconds", 30) * 0.95);
  fresh.isolated = flag_at(request, "isolated");
  const Scoped scope(context(), fresh);
  reset_shared_state();
  try {
    return perform(request);
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::unable) return refusal(failure.fault(), failure.what());
    if (take_memory_shortage()) return refusal(Fault::too_large, memory_failure().what());
    return refusal(context().late() ? Fault::out_of_time : Fault::unable, failure.what());
  } catch (const std::bad_alloc&) {
    json::object reply = refusal(Fault::too_large, memory_failure().what());
    reply["retiring"] = true;
    return reply;
  } catch (const std::exception& error) {
    return refusal(Fault::internal, fmt::format("Internal error ({}). Try another form.", error.what()));
  }
}

}  // namespace reckon
