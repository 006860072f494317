// What goes with every request and every reply. Each is one JSON object on one line, in which these keys lie beside
// those of the message: task, seconds and isolated; error, retiring and retry_isolated.
#pragma once

#include "base/failure.h"
#include "wire/codec.h"

namespace reckon::wire {

constexpr double kUsualSeconds = 30;  // For a request whose caller names no time.

// A request as the worker receives it.
struct Envelope {
  Request request;
  double seconds = kUsualSeconds;  // Until the server kills the worker.
  bool isolated = false;           // Each method is to run in a fork of its own.
};

json::object encode_request(Request request);
Envelope decode_request(json::object object);  // Fails if the task is not known.

// A request as the server sends it. A large one is written only once, however often it is sent.
class RequestLine {
 public:
  RequestLine() = default;
  explicit RequestLine(json::object encoded_request);

  void set_seconds(double seconds);
  void set_isolated();
  std::string_view text() const { return text_; }

 private:
  void add_member(std::string_view key, const json::value& value);

  std::string text_;
};

struct Reply {
  json::object answer;  // The request's Answer, encoded.
  std::optional<Failure> error;
  bool retiring = false;        // The worker must get no other request.
  bool retry_isolated = false;  // The same, and this request is to go to another worker, isolated.
};

json::object encode_reply(Reply reply);
Reply decode_reply(json::object object);

}  // namespace reckon::wire
