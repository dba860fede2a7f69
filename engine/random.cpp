#include "engine/random.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include "engine/text.hpp"

namespace gridhall {

Seed Seed::unguessable() {
  Seed seed;
  randombytes_buf(seed.bytes.data(), seed.bytes.size());
  return seed;
}

Seed Seed::from_number(std::uint64_t number) {
  // Big-endian and last, so that the hex form reads as the number.
  Seed seed;
  for (auto byte = seed.bytes.rbegin(); number != 0; ++byte, number >>= 8) {
    *byte = static_cast<unsigned char>(number);
  }
  return seed;
}

std::optional<Seed> Seed::from_hex(std::string_view hex) {
  Seed seed;
  if (hex.size() != 2 * seed.bytes.size() ||
      sodium_hex2bin(seed.bytes.data(), seed.bytes.size(), hex.data(), hex.size(), nullptr, nullptr,
                     nullptr) != 0) {
    return std::nullopt;
  }
  return seed;
}

std::string Seed::hex() const { return to_hex(bytes); }

std::string Seed::hash() const {
  return sha256_hex({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

Seed Seed::derive(std::string_view purpose, std::uint64_t index) const {
  const std::string label = fmt::format("{}:{}", purpose, index);
  Seed derived;
  crypto_generichash(derived.bytes.data(), derived.bytes.size(),
                     reinterpret_cast<const unsigned char*>(label.data()), label.size(),
                     bytes.data(), bytes.size());
  return derived;
}

std::uint32_t Random::below(std::uint32_t bound) {
  // Words under 2^32 mod bound are skipped, or the low results would come up more often.
  const std::uint32_t skipped = (0U - bound) % bound;
  std::uint32_t word = next_word();
  while (word < skipped) word = next_word();
  return word % bound;
}

std::uint32_t Random::next_word() {
  const std::uint64_t offset = 4 * position_++;
  if (const std::uint64_t number = offset / block_.size(); block_number_ != number) {
    constexpr std::array<unsigned char, crypto_stream_chacha20_NONCEBYTES> nonce{};
    block_.fill(0);
    crypto_stream_chacha20_xor_ic(block_.data(), block_.data(), block_.size(), nonce.data(), number,
                                  seed_.bytes.data());
    block_number_ = number;
  }
  const unsigned char* word = &block_[offset % block_.size()];
  return word[0] | word[1] << 8 | word[2] << 16 | static_cast<std::uint32_t>(word[3]) << 24;
}

}  // namespace gridhall
