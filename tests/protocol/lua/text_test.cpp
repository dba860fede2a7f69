#include <gtest/gtest.h>

#include "engine/text.hpp"
#include "protocol/json/json.hpp"
#include "protocol/lua/view_text.hpp"

namespace gridhall::lua {
namespace {

std::string drawn_view(const char* view, const char* squares = "") {
  return draw_view({{"view", Json::parse(view)}, {"squares", squares}});
}

TEST(LuaText, AGridIsLabelledAsMovesNameIt) {
  const char* const view = R"({"grid":[["X",""],[false,true]],"left":2})";
  EXPECT_EQ(drawn_view(view), "  X .\n  . #\n  left: 2\n");
  EXPECT_EQ(drawn_view(view, "a1_up"), "    a b\n  2 X .\n  1 . #\n  left: 2\n");
  EXPECT_EQ(drawn_view(R"({"grid":["ab","cd"]})", "column"), "    1 2\n    a b\n    c d\n");
  EXPECT_EQ(drawn_view(R"({"grid":[[1,10],[2]]})"), "   1 10\n   2\n");
}

TEST(LuaText, AnyOtherViewIsReadable) {
  EXPECT_EQ(drawn_view(R"({"grid":3,"hand":["A","K"],"pile":[],"seats":[{"chips":5}]})"),
            "  grid: 3\n  hand: A, K\n  pile: none\n  seats:\n    1:\n      chips: 5\n");
  EXPECT_EQ(drawn_view(R"("one\ntwo")"), "  one\n  two\n");
  EXPECT_EQ(drawn_view("null"), "");
}

TEST(LuaText, OnlyTheStartOfAHugeViewIsDrawn) {
  const int many = 10 * most_values_drawn;
  std::string lines;
  for (int line = 0; line < many; ++line) lines += "7\n";
  for (const Json& view : {Json(std::vector(many, 7)), Json(std::vector(many, std::vector{7})),
                           Json(lines), Json{{"grid", {std::string(many, '7')}}},
                           Json{{"grid", std::vector(many, Json::array())}}}) {
    const std::string text = draw_view({{"view", view}});
    EXPECT_LT(text.size(), 6U * most_values_drawn);
    EXPECT_TRUE(text.ends_with("state has all of it.\n"));
  }
  const Json large{{"grid", std::vector(64, std::string(64, '7'))}};
  EXPECT_EQ(std::ranges::count(draw_view({{"view", large}}), '7'), 64 * 64);
}

TEST(LuaText, NothingFromTheRulesControlsATerminal) {
  const std::string text = drawn_view(R"({"grid":[["\u001b[2J"]],"\u0007":"\u001b]0;x"})") +
                           listed_moves({"\x1B[1m"}) +
                           tell_move({{"move", "\x1B"}, {"text", "\rGame over"}});
  for (const std::string_view line : split(text, "\n")) EXPECT_TRUE(is_printable(line)) << line;
}

}  // namespace
}  // namespace gridhall::lua
