// The bytes of HTTP responses, and what a request's headers alone decide.
#pragma once

#include "server/mcp/http.h"

namespace reckon::mcp {

std::string head(unsigned status, std::string_view fields);
std::string written(const WebResponse& response);
WebResponse refusal(unsigned status, const std::string& message, std::string fields = "");
std::string stream_head(std::string_view fields);
std::string event_chunk(std::string_view message);
unsigned status_of(const Exchange& exchange);

bool is_endpoint(const WebRequest& request);
// Sets `address` and `base_url`. Gives a response if the request needs no more than this.
std::optional<WebResponse> screen(WebRequest& request, const std::string& peer, const HttpOptions& options);
std::optional<WebResponse> screen_call(const WebRequest& request, const HttpOptions& options);  // Once it is admitted.

}  // namespace reckon::mcp
