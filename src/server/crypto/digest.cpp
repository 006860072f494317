#include "server/crypto/digest.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <boost/algorithm/hex.hpp>

#include "base/failure.h"

namespace reckon {
namespace {

const unsigned char* in(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

template <typename Fill>
std::string filled(size_t size, const Fill& fill) {
  std::string bytes(size, '\0');
  if (!fill(reinterpret_cast<unsigned char*>(bytes.data()))) fail(Fault::internal, "OpenSSL failed. Try again.");
  return bytes;
}

}  // namespace

std::string sha256(std::string_view bytes) {
  return filled(
      32, [&](auto* out) { return EVP_Digest(bytes.data(), bytes.size(), out, nullptr, EVP_sha256(), nullptr) == 1; });
}

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  return filled(32, [&](auto* out) {
    return HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), in(bytes), bytes.size(), out, nullptr) !=
           nullptr;
  });
}

std::string scrypt(std::string_view password, std::string_view salt, size_t size) {
  return filled(size, [&](auto* out) {
    return EVP_PBE_scrypt(password.data(), password.size(), in(salt), salt.size(), 16384, 8, 1, 0, out, size) == 1;
  });
}

std::string random_bytes(size_t count) {
  return filled(count, [count](auto* out) { return RAND_bytes(out, static_cast<int>(count)) == 1; });
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string to_hex(std::string_view bytes) { return boost::algorithm::hex_lower(std::string(bytes)); }

std::optional<std::string> from_hex(std::string_view text) {
  try {
    return boost::algorithm::unhex(std::string(text));
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::nullopt;
  }
}

}  // namespace reckon
