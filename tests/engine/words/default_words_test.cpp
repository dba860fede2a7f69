#include "engine/words/default_words.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/text.hpp"

namespace gridhall {
namespace {

using Words = std::vector<std::string_view>;
using testing::HasSubstr;
using testing::IsEmpty;

const Words& listed() {
  static const Words words = split(default_words(), "\n");
  return words;
}

/// Those of the candidates that are in the list, or else those that are not.
Words among(std::string_view candidates, bool present) {
  Words found = split(candidates);
  std::erase_if(found, [&](std::string_view word) {
    return std::ranges::binary_search(listed(), word) != present;
  });
  return found;
}

Words accepted(std::string_view candidates) { return among(candidates, true); }
Words refused(std::string_view candidates) { return among(candidates, false); }

TEST(DefaultWords, AreSortedDistinctAndFitTheBoard) {
  EXPECT_GT(listed().size(), 240'000U);
  EXPECT_EQ(std::ranges::adjacent_find(listed(), std::greater_equal()), listed().end());
  EXPECT_EQ(default_words().find_first_not_of("abcdefghijklmnopqrstuvwxyz\n"), std::string::npos);
  const auto [shortest, longest] = std::ranges::minmax(listed(), {}, &std::string_view::size);
  EXPECT_EQ(shortest.size(), 2U);
  EXPECT_EQ(longest.size(), 15U);
}

TEST(DefaultWords, HoldEverySpellingWithItsAccentsFolded) {
  EXPECT_THAT(refused("color colour realize realise cafe jalapeno smorgasbord garcon"), IsEmpty());
}

TEST(DefaultWords, HoldWhatASpellingListLacks) {
  EXPECT_THAT(refused("aa ae oe max bio para maths mononucleosises"), IsEmpty());
}

TEST(DefaultWords, LeaveOutAbbreviationsNumeralsAndNames) {
  EXPECT_THAT(accepted("cs lx kb ssh xed kcal csch iii xiv mcm london khz von"), IsEmpty());
}

TEST(DefaultWords, OfTwoLettersAreExactlyTheTournamentOnes) {
  Words twos = listed();
  std::erase_if(twos, [](std::string_view word) { return word.size() != 2; });
  EXPECT_EQ(twos, split("aa ab ad ae ag ah ai al am an ar as at aw ax ay ba be bi bo by da de do "
                        "ed ef eh el em en er es et ew ex fa fe fy gi go ha he hi hm ho id if in "
                        "io is it ja jo ka ki ko ky la li lo ma me mi mm mo mu my na ne no nu ny "
                        "od oe of oh oi ok om on oo op or os ou ow ox oy pa pe pi po qi re sh si "
                        "so ta te ti to ug uh um un up ur us ut we wo xi xu ya ye yo yu za zo"));
}

TEST(DefaultWords, ComeWithTheirNotices) {
  for (const char* part : {"Kevin Atkinson", "ENABLE", "Permission to use", "J Ross Beresford"}) {
    EXPECT_THAT(default_words_notice(), HasSubstr(part));
  }
}

}  // namespace
}  // namespace gridhall
