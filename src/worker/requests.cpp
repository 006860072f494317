#include "worker/requests.h"

#include "base/text.h"
#include "math/arith/attempt.h"
#include "math/arith/pari.h"
#include "math/oracles/giac_native.h"
#include "math/term/ball.h"
#include "platform/confine.h"
#include "worker/cell_requests.h"
#include "worker/compute.h"
#include "worker/foreign_values.h"
#include "worker/help.h"
#include "worker/shared_state.h"

namespace reckon {
namespace {

wire::Reply refusal(Fault fault, const std::string& message) { return {.error = Failure(fault, message)}; }

json::object perform(wire::Compute& request) { return wire::encode(compute_request(std::move(request))); }
json::object perform(const wire::Cell& request) { return wire::encode(cell_request(request.op, request.args)); }
json::object perform(const wire::Export& request) { return wire::encode(wire::Exported{exported(request.vars)}); }
json::object perform(const wire::Import& request) { return wire::encode(wire::Imported{imported(request.value)}); }
json::object perform(const wire::CellOps&) { return wire::encode(cell_ops()); }
json::object perform(const wire::Help& request) { return wire::encode(wire::Text{help(request.query)}); }
json::object perform(const wire::Reference& request) { return wire::encode(wire::Text{reference(request.op)}); }

json::object perform(const wire::Status&) {
  return wire::encode(wire::Health{fmt::format("Giac {}, FLINT {}, {}", giac_version(), FLINT_VERSION, pari_version()),
                                   join(open_doors(), ", ")});
}

wire::Reply metered_reply(wire::Envelope envelope) {
  // A little before the server's deadline, so that the worker can say so itself and need not be killed.
  constexpr double kShareOfTimeLimit = 0.95;
  start_meter(Clock::now() + seconds(envelope.seconds * kShareOfTimeLimit));
  isolate_attempts(envelope.isolated);
  if (envelope.isolated) start_giac();  // Or each fork would do it again.
  reset_shared_state();
  try {
    return {std::visit([](auto& request) { return perform(request); }, envelope.request)};
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::unable) return refusal(failure.fault(), failure.what());
    if (take_memory_shortage()) return refusal(Fault::too_large, memory_failure().what());
    return refusal(Fault::unable, failure.what());
  } catch (const std::bad_alloc&) {
    return {.error = memory_failure(), .retiring = true};
  } catch (const std::exception& error) {
    return {.error = bug_failure(error.what())};
  }
}

}  // namespace

wire::Reply reply_to(json::object encoded_request) {
  try {
    return metered_reply(wire::decode_request(std::move(encoded_request)));
  } catch (const Failure& unknown_task) {
    return {.error = unknown_task};
  }
}

}  // namespace reckon
