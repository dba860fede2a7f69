#include "engine/scrabble/tactician/tactics.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/text.hpp"
#include "tests/refusals.hpp"

namespace gridhall::scrabble::tactician {
namespace {

TEST(TacticsFile, ReadsTheSameHoweverItWasSaved) {
  const std::string_view clean = built_in_tactics_text();
  const Tactics tactics = read_tactics(clean);
  EXPECT_EQ(write_tactics(tactics), clean);
  std::string saved = "\xEF\xBB\xBFMy model\r\n\r\n\"";
  for (const char symbol : clean) {
    saved += symbol == ',' ? "\";\"" : symbol == '\n' ? "\"\r\n\"" : std::string(1, symbol);
  }
  EXPECT_TRUE(read_tactics(saved + '"') == tactics);

  std::string spaced(clean);
  spaced.insert(spaced.size() - 1, ".00e+00");
  std::ranges::replace(spaced, ',', ' ');
  EXPECT_TRUE(read_tactics(spaced) == tactics);
}

TEST(TacticsFile, FindsItsColumnsByTheirHeadings) {
  std::string saved;
  for (const std::string_view line : split(built_in_tactics_text(), "\n")) {
    std::vector<std::string_view> cells = split(line, ",");
    std::ranges::reverse(cells);
    cells.insert(cells.begin() + 3, saved.empty() ? "notes" : "\"so, so\nand more\"");
    saved += fmt::format(",{},7\n", fmt::join(cells, ","));
  }
  EXPECT_TRUE(read_tactics(saved) == read_tactics(built_in_tactics_text()));
}

TEST(TacticsFile, FaultsNameTheirCause) {
  const std::string whole = write_tactics({});
  const std::string heading = whole.substr(0, whole.find('\n') + 1);
  const std::string last_row = whole.substr(whole.rfind('\n', whole.size() - 2) + 1);
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"tiles,term\nA,1\n", "lacks the heading"},
           {heading, "no row for the feature lanes.1.over.0"},
           {heading + "luck,1\n", "row 2: there is no feature \"luck\""},
           {heading + "hooks,1\n", "the middle_2_risk of hooks must be a whole number"},
           {"feature,middle_2_gain\n", "no column middle_2_risk"},
           {"late_3_gain," + whole, "more than one column late_3_gain"},
           {whole + last_row, "has weights already"},
           {whole.substr(0, whole.size() - 1) + ".5", "not \"0.5\""}}) {
    EXPECT_THAT(verdict_on([file = text] { read_tactics(file); }), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace gridhall::scrabble::tactician
