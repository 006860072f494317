// Hashes and secrets, by OpenSSL. All of these take and give raw bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reckon {

std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);
std::string scrypt(std::string_view password, std::string_view salt, size_t size);  // N 16384, r 8, p 1.
std::string random_bytes(size_t count);
bool same_secret(std::string_view a, std::string_view b);  // In a time that does not show where they differ.

std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);

}  // namespace reckon
