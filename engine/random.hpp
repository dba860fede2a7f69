#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridhall {

/// What all of one game's draws follow from.
struct Seed {
  std::array<unsigned char, 32> bytes{};

  static Seed unguessable();
  static Seed from_number(std::uint64_t number);
  static std::optional<Seed> from_hex(std::string_view hex);

  std::string hex() const;
  /// SHA-256 of the bytes, in hex. It can be published before play, as it gives no draw away.
  std::string hash() const;
  /// A seed for a side purpose, such as a bot's turn, from which this one cannot be worked out.
  Seed derive(std::string_view purpose, std::uint64_t index) const;

  bool operator==(const Seed&) const = default;
};

/// The ChaCha20 stream of a seed. Players see many draws, so the stream is cryptographic;
/// standard distributions differ between libraries, so the reduction to a range is done here.
class Random {
 public:
  explicit Random(const Seed& seed, std::uint64_t position = 0)
      : seed_(seed), position_(position) {}

  /// Uniform in [0, bound), for a bound above 0.
  std::uint32_t below(std::uint32_t bound);

  /// How many 32-bit words are used up. With the seed, this is the whole state.
  std::uint64_t position() const { return position_; }

 private:
  std::uint32_t next_word();

  Seed seed_;
  std::uint64_t position_;
  /// None at first.
  std::uint64_t block_number_ = UINT64_MAX;
  std::array<unsigned char, 64> block_{};
};

}  // namespace gridhall
