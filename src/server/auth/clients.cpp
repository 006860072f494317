#include "server/auth/clients.h"

#include "base/base64.h"
#include "base/log.h"
#include "base/random_id.h"
#include "base/text.h"
#include "server/auth/refusal.h"
#include "server/crypto/digest.h"
#include "server/mcp/loopback.h"

namespace reckon::auth {
namespace {

constexpr size_t kMostRedirects = 20;
constexpr size_t kMostFetching = 8;
constexpr size_t kMostDocuments = 256;
constexpr auto kDocumentLife = std::chrono::minutes(10);

bool is_safe_redirect(const std::string& uri) {
  const auto url = net::parse_url(uri);
  if (!url || url->has_fragment || url->has_user || uri.size() > 1000) return false;
  if (url->scheme == "http") return mcp::is_loopback_host(url->host);
  return url->scheme == "https"
             ? url->is_web()
             : !is_word_of(url->scheme, "javascript vbscript data file blob about filesystem view-source ftp ws wss");
}

Client client_of(std::string id, const json::object& metadata) {
  Client client{std::move(id), excerpt(string_at(metadata, "client_name"), 100),
                strings_of(array_at(metadata, "redirect_uris"))};
  const auto& uris = client.redirect_uris;
  if (uris.empty() || uris.size() > kMostRedirects || !std::ranges::all_of(uris, is_safe_redirect)) {
    throw Refusal(
        "invalid_redirect_uri",
        "Give 1 to 20 redirect_uris: https, http on loopback, or an application's own scheme, with no fragment.");
  }
  return client;
}

json::object object_in(const std::string& body) {
  try {
    return parse_json(without_byte_order_mark(body)).as_object();
  } catch (const std::exception&) {
    throw Refusal("invalid_client_metadata", "The client's metadata must be a JSON object.");
  }
}

}  // namespace

bool Client::redirects_to(const std::string& uri) const {
  const auto asked = net::parse_url(uri);
  return is_safe_redirect(uri) && std::ranges::any_of(redirect_uris, [&](const std::string& registered) {
           const auto known = net::parse_url(registered);
           return registered == uri ||
                  (asked && known && asked->scheme == "http" && known->scheme == "http" && asked->host == known->host &&
                   asked->path == known->path && asked->query == known->query);
         });
}

Task<Client> fetch_client_document(std::string id, net::Route route) {
  net::Request request;
  request.url = net::parse_url(id).value_or(net::Url());
  const net::Url& url = request.url;
  const std::string segments = url.path + "/";
  if (url.scheme != "https" || !url.is_web() || url.has_user || url.has_fragment || url.path.size() < 2 ||
      id.size() > 1000 || segments.find("/./") != std::string::npos || segments.find("/../") != std::string::npos) {
    throw Refusal("invalid_client", "A client_id that is a URL needs https and a plain path.");
  }
  request.headers["Accept"] = "application/json";
  request.largest_reply = 16384;
  request.route = std::move(route);
  net::Reply reply;
  try {
    reply = co_await net::fetch(request, Budget().within(std::chrono::seconds(5)));
  } catch (const Failure& failure) {
    log_line(fmt::format("a client's metadata was not fetched: {}",
                         failure.what()));  // The reason would tell a stranger about our network.
  }
  if (reply.status != 200) throw Refusal("invalid_client", "The client's metadata document could not be fetched.");
  const json::object metadata = object_in(reply.body);
  if (string_at(metadata, "client_id") != id ||
      string_at(metadata, "token_endpoint_auth_method").starts_with("client_secret")) {
    throw Refusal("invalid_client",
                  "The metadata document must hold its own URL as client_id, and use no shared secret.");
  }
  co_return client_of(id, metadata);
}

Task<json::object> Clients::enrol(mcp::WebRequest request) {
  const json::object asked = object_in(request.body);
  const Client client = client_of(random_id(), asked);
  const std::string_view method = string_at(asked, "token_endpoint_auth_method");
  const bool confidential = is_word_of(method, "client_secret_basic client_secret_post");
  json::object metadata{{"client_name", client.name},
                        {"redirect_uris", json::array(client.redirect_uris.begin(), client.redirect_uris.end())},
                        {"token_endpoint_auth_method", confidential ? method : "none"}};
  json::object reply = metadata;
  reply.insert({{"client_id", client.id},
                {"client_id_issued_at", now()},
                {"response_types", json::array(1, "code")},
                {"grant_types", json::array{"authorization_code", "refresh_token"}}});
  if (confidential) {
    reply.insert({{"client_secret", new_secret("reckon_secret")}, {"client_secret_expires_at", 0}});
    metadata["secret_hash"] = to_hex(sha256(string_at(reply, "client_secret")));
  }
  const std::function<void()> record = [&] { grants_.register_client(client.id, metadata, request.address); };
  co_await grants_.write(record);
  co_return reply;
}

Task<Client> Clients::find(std::string id) {
  if (const auto registered = grants_.find_client(id)) co_return client_of(id, *registered);
  if (!id.starts_with("https://"))
    throw Refusal("invalid_client", "This application is not registered. Remove the connector, and add it again.");
  std::erase_if(documents_, [](const auto& entry) { return Clock::now() - entry.second.second > kDocumentLife; });
  if (const auto kept = documents_.find(id); kept != documents_.end()) co_return kept->second.first;
  if (fetching_ >= kMostFetching)
    throw Refusal("temporarily_unavailable", "The server is busy. Try again shortly.", 503);
  ++fetching_;
  const std::unique_ptr<size_t, void (*)(size_t*)> place(&fetching_, [](size_t* count) { --*count; });
  net::Route route;
  route.allows = net::is_public_address;
  Client client = co_await fetch_client_document(id, route);
  if (documents_.size() < kMostDocuments) documents_[id] = {client, Clock::now()};
  co_return client;
}

std::string Clients::identify(const mcp::WebRequest& request, net::Form& form) {
  std::string id = form["client_id"];
  std::string secret = form["client_secret"];
  if (const std::string header = request.header("authorization"); lower_case(header).starts_with("basic ")) {
    const std::string pair = from_base64(trim(header.substr(6))).value_or("");
    id = net::form_decoded(pair.substr(0, pair.find(':')));
    secret = net::form_decoded(pair.substr(pair.find(':') + 1));
  }
  const auto registered = grants_.find_client(id);
  const bool known = registered ? !registered->contains("secret_hash") ||
                                      same_secret(string_at(*registered, "secret_hash"), to_hex(sha256(secret)))
                                : id.starts_with("https://");
  if (!known) throw Refusal("invalid_client", "The client is unknown, or its secret is wrong. Register again.", 401);
  return id;
}

}  // namespace reckon::auth
