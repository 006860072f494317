#include "worker/bridges/pari.h"

#include <algorithm>

#include "expr/algebra.h"
#include "worker/bridges/pari_native.h"
#include "worker/numeric/flint_values.h"
// After FLINT's own.
#include <flint/fmpz_factor.h>

namespace reckon {
namespace {

constexpr size_t kMaxHardDigits = 90;

// Numbers cross as hexadecimal text that we print ourselves, and come back separated by spaces.
std::vector<Integer> ask(const char* function, const std::vector<Integer>& args) {
  std::vector<std::string> texts(args.size());
  std::ranges::transform(args, texts.begin(), [](const Integer& n) { return "0x" + n.get_str(16); });
  texts.resize(3, "0");
  int lacked_memory = 0;
  const std::unique_ptr<char, void (*)(void*)> reply(
      reckon_pari(function, texts[0].c_str(), texts[1].c_str(), texts[2].c_str(), &lacked_memory), std::free);
  if (lacked_memory != 0) fail(Fault::too_large, "PARI could not finish this within its memory. Try smaller numbers.");
  if (!reply) fail(Fault::unable, "PARI could not do this.");
  std::vector<Integer> numbers;
  const std::string_view text = reply.get();
  for (size_t at = text.find_first_of("0123456789"); at != std::string_view::npos;
       at = text.find_first_of("0123456789", at)) {
    const size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
    numbers.emplace_back(std::string(text.substr(at, end - at)), 10);
    at = end;
  }
  return numbers;
}

std::optional<Integer> only(const std::vector<Integer>& numbers) {
  return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
}

void take_factors(const Integer& n, long times, std::map<Integer, long>& powers) {
  const std::vector<Integer> pairs = ask("factor", {n});
  for (size_t i = 0; i + 1 < pairs.size(); i += 2) powers[pairs[i]] += times * pairs[i + 1].get_si();
}

// Splits off the factors that FLINT's elliptic curves find in about a second. The pieces need not be prime.
std::map<Integer, long> split_quickly(const Integer& n) {
  const size_t digits = mpz_sizeinbase(n.get_mpz_t(), 10);
  if (digits <= kMaxHardDigits || digits > 5000) return {{n, 1}};
  Owned<fmpz_factor_struct, fmpz_factor_clear> found(fmpz_factor_init);
  fmpz_factor_smooth(found, Fmpz(n), digits < 200 ? 54 : digits < 1000 ? 40 : 20, 0);
  std::map<Integer, long> pieces;
  for (slong i = 0; i < found->num; ++i) pieces[to_integer(found->p + i)] += static_cast<long>(found->exp[i]);
  return pieces;
}

}  // namespace

PrimePowers prime_powers(const Integer& n) {
  std::map<Integer, long> powers;
  for (const auto& [part, times] : small_factors(n)) {
    if (part < 25'000'000) {
      powers[part] += times;
      continue;
    }
    for (const auto& [piece, count] : split_quickly(part)) {
      const size_t digits = mpz_sizeinbase(piece.get_mpz_t(), 10);
      if (digits > kMaxHardDigits && (digits > 5000 || mpz_probab_prime_p(piece.get_mpz_t(), 1) == 0)) {
        fail(Fault::too_large,
             "A part of {} digits has no small factor, and composites are split only up to 90 digits. Try is_prime.",
             digits);
      }
      take_factors(piece, times * count, powers);
    }
  }
  return {powers.begin(), powers.end()};
}

void forget_factors() {}

std::vector<Integer> divisors_of(const Integer& n) {
  std::vector<Integer> divisors = {1};
  for (const auto& [prime, times] : prime_powers(n)) {
    const size_t before = divisors.size();
    if (before * (times + 1) > 1'000'000)
      fail(Fault::too_large, "There are over a million divisors. Try divisor_sigma(n, 0) to count them.");
    for (size_t i = 0; i < before * times; ++i) divisors.emplace_back(divisors[i] * prime);
  }
  std::ranges::sort(divisors);
  return divisors;
}

bool passes_primality_proof(const Integer& n) { return n > 1 && only(ask("isprime", {n})) == 1; }
Integer count_primes(const Integer& limit) { return limit < 2 ? 0 : ask("primepi", {limit}).at(0); }

std::optional<Integer> discrete_logarithm(const Integer& a, const Integer& base, const Integer& modulus) {
  return only(ask("znlog", {a, base, modulus}));
}

std::optional<Integer> square_root_modulo_prime(const Integer& a, const Integer& prime) {
  return only(ask("sqrt", {a, prime}));
}

std::string pari_version() { return reckon_pari_version(); }

}  // namespace reckon
