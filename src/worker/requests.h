// Hands each request of wire/messages.h to the code that answers it.
#pragma once

#include "wire/envelope.h"

namespace reckon {

wire::Reply reply_to(json::object encoded_request);  // Never throws.

inline json::object answer_request(json::object request) { return wire::encode_reply(reply_to(std::move(request))); }

}  // namespace reckon
