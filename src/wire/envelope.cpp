#include "wire/envelope.h"

#include "base/text.h"

namespace reckon::wire {
namespace {

constexpr std::string_view kTaskKey = "task";
constexpr std::string_view kSecondsKey = "seconds";
constexpr std::string_view kIsolatedKey = "isolated";
constexpr std::string_view kErrorKey = "error";
constexpr std::string_view kRetiringKey = "retiring";
constexpr std::string_view kRetryKey = "retry_isolated";

// Tries each alternative of Request, from this one on.
template <size_t kIndex = 0>
Request decode_task(const std::string& task, json::object& object) {
  if constexpr (kIndex == std::variant_size_v<Request>) {
    fail(Fault::internal, "The worker knows no task '{}'. After an upgrade, restart the server.", excerpt(task));
  } else {
    using Candidate = std::variant_alternative_t<kIndex, Request>;
    if (task == Candidate::kTask) return decode<Candidate>(std::move(object));
    return decode_task<kIndex + 1>(task, object);
  }
}

}  // namespace

json::object encode_request(Request request) {
  const auto with_task = []<typename Message>(Message& message) {
    json::object object = encode(std::move(message));
    object[kTaskKey] = Message::kTask;
    return object;
  };
  return std::visit(with_task, request);
}

Envelope decode_request(json::object object) {
  const double seconds = number_at(object, kSecondsKey, kUsualSeconds);
  const bool isolated = flag_at(object, kIsolatedKey);
  const std::string task(string_at(object, kTaskKey));
  return {decode_task(task, object), seconds, isolated};
}

RequestLine::RequestLine(json::object encoded_request) : text_(to_json(encoded_request)) { text_ += '\n'; }

void RequestLine::set_seconds(double seconds) { add_member(kSecondsKey, seconds); }
void RequestLine::set_isolated() { add_member(kIsolatedKey, true); }

// Of two equal keys the later counts, so nothing before it has to change.
void RequestLine::add_member(std::string_view key, const json::value& value) {
  text_.replace(text_.rfind('}'), std::string::npos, fmt::format(",\"{}\":{}}}\n", key, to_json(value)));
}

json::object encode_reply(Reply reply) {
  json::object object = std::move(reply.answer);
  if (reply.error)
    object[kErrorKey] = json::object{{"kind", fault_name(reply.error->fault())}, {"message", reply.error->what()}};
  if (reply.retiring) object[kRetiringKey] = true;
  if (reply.retry_isolated) object[kRetryKey] = true;
  return object;
}

Reply decode_reply(json::object object) {
  Reader reader{std::move(object)};
  Reply reply;
  json::object error;
  reader.member(kErrorKey, error);
  if (!error.empty())
    reply.error.emplace(fault_named(string_at(error, "kind")), std::string(string_at(error, "message")));
  reply.retiring = !reader.take(kRetiringKey).is_null();
  reply.retry_isolated = !reader.take(kRetryKey).is_null();
  reader.all_others(reply.answer);
  return reply;
}

}  // namespace reckon::wire
