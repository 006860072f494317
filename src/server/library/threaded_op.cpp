#include "server/library/threaded_op.h"

#include "platform/offload.h"

namespace reckon::cells {
namespace {

constexpr long kMostHolders = 128;  // Each running call holds the op, on its thread and while it is waited for.

json::value result_of(const Op& op, const json::object& args, const std::stop_token& stop) {
  try {
    return parse_json(to_json(op.run(args, stop)));  // So that it is what a client would see.
  } catch (const Error& error) {
    throw Failure(fault_named(error.kind()), error.what());
  } catch (const std::exception& error) {
    throw Failure(Fault::exception, error.what());
  } catch (...) {
    throw Failure(Fault::exception, "The op failed.");
  }
}

Task<Value> call(std::shared_ptr<const Op> op, json::object args, Budget budget) {
  if (op.use_count() > kMostHolders)
    fail(Fault::unable, "{} is still running for earlier calls. Try again later.", op->name);
  const auto value = std::make_shared<Value>();
  std::function<void(std::stop_token)> work = [op, value, given = std::move(args)](const std::stop_token& stop) {
    value->data = result_of(*op, given, stop);
  };
  co_await offload(std::move(work), budget);
  co_return std::move(*value);
}

}  // namespace

Operation on_a_thread(const Op& op) {
  return {op.capability, std::nullopt,
          [kept = std::make_shared<const Op>(op)](json::object args, const std::string&, Budget budget) {
            return call(kept, std::move(args), std::move(budget));
          }};
}

}  // namespace reckon::cells
