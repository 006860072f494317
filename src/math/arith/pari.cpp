#include "math/arith/pari.h"

#include <algorithm>

#include "math/arith/pari_native.h"
#include "math/arith/pell_classes.h"

namespace reckon {
namespace {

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

}  // namespace

PrimePowers factor_by_sieve(const Integer& n) {
  const std::vector<Integer> pairs = ask("factor", {n});
  PrimePowers powers;
  for (size_t i = 0; i + 1 < pairs.size(); i += 2) powers.emplace_back(pairs[i], pairs[i + 1].get_si());
  return powers;
}

std::optional<Integer> factor_by_curves(const Integer& n, long smoothness, long seed) {
  return only(ask("ecm", {n, smoothness, seed}));
}

bool passes_primality_proof(const Integer& n) { return n > 1 && only(ask("isprime", {n})) == 1; }

std::optional<Integer> discrete_logarithm(const Integer& a, const Integer& base, const Integer& modulus) {
  return only(ask("znlog", {a, base, modulus}));
}

std::optional<Integer> square_root_modulo_prime(const Integer& a, const Integer& prime) {
  return only(ask("sqrt", {a, prime}));
}

PellClasses pell_classes_by_pari(const Integer& d, const Integer& n) {
  const std::vector<Integer> sizes = ask("pell", {d, n > 0 ? n : 0, n < 0 ? Integer(-n) : 0});
  PellClasses classes{{sizes.at(0), sizes.at(1)}, {}};
  for (size_t i = 2; i + 1 < sizes.size(); i += 2) classes.seeds.emplace_back(sizes[i], sizes[i + 1]);
  return classes;
}

std::string pari_version() { return reckon_pari_version(); }

}  // namespace reckon
