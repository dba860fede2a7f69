#include "engine/random.hpp"

#include <gtest/gtest.h>

namespace gridhall {
namespace {

TEST(Random, IsTheChaCha20StreamOfItsSeed) {
  // The all-zero key's stream begins 76 b8 e0 ad a0 f1 3d 90 (RFC 8439, A.1).
  Random random{Seed{}};
  EXPECT_EQ(random.below(1U << 31), 0xade0b876U % (1U << 31));
  EXPECT_EQ(random.below(1000), 0x903df1a0U % 1000);
}

TEST(Random, ResumesFromItsPosition) {
  const Seed seed = Seed::from_number(7);
  Random original(seed);
  for (int draw = 0; draw < 100; ++draw) {
    Random resumed(seed, original.position());
    EXPECT_EQ(resumed.below(3'000'000'000), original.below(3'000'000'000));
  }
}

TEST(Seed, ReadsBackFromHex) {
  const Seed seed = Seed::unguessable();
  EXPECT_EQ(Seed::from_hex(seed.hex()), seed);
  EXPECT_NE(Seed::unguessable(), seed);
  EXPECT_EQ(Seed::from_number(258).hex(), std::string(60, '0') + "0102");
  EXPECT_FALSE(Seed::from_hex("0102"));
  EXPECT_FALSE(Seed::from_hex(std::string(62, '0') + "zz"));
}

TEST(Seed, HashIsSha256OfItsBytes) {
  EXPECT_EQ(Seed{}.hash(), "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925");
}

TEST(Seed, DerivesADifferentSeedForEachPurpose) {
  const Seed seed = Seed::from_number(1);
  EXPECT_EQ(seed.derive("bot", 1), seed.derive("bot", 1));
  EXPECT_NE(seed.derive("bot", 1), seed.derive("bot", 2));
  EXPECT_NE(seed.derive("bot", 1), seed.derive("game", 1));
}

}  // namespace
}  // namespace gridhall
