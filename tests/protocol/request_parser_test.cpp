#include "protocol/request/request_parser.hpp"

#include <gmock/gmock.h>

#include "engine/random.hpp"
#include "tests/refusals.hpp"

namespace gridhall {
namespace {

TEST(RequestParser, BuildsWhatTheLibraryDoesLessTheCommand) {
  for (const char* line :
       {"{}", "7", R"([{"cmd":"inner"},[]])", R"({"cmd":1,"a":null,"a":-2.5e3})",
        R"({"a":{"cmd":"inner","b":[1,[true],{"c":"\u00eb"}]},"cmd":"place","z":[]})"}) {
    auto [command, rest] = parse_request(line);
    if (command) rest["cmd"] = *command;
    EXPECT_EQ(nlohmann::json::parse(to_line(rest)), nlohmann::json::parse(line)) << line;
  }
  EXPECT_EQ(parse_request(R"({"cmd":"place"})").command, "place");
}

TEST(RequestParser, AgreesWithTheLibraryOnLinesWithAFewSlips) {
  const std::vector<std::string> lines{
      R"({"cmd":"place","a":[1,-2.5e3,true,false,null,{"b":"\u00eb\ud83d\ude00"}],"z":{}})",
      R"({"a":18446744073709551615,"b":-9223372036854775808,"c":0.1})",
      R"({"a":1,"a":{"x":[]},"id":12345678901234567890123})",
      "[1]",
      "7",
      "null"};
  std::vector<std::string> slips{"", "true", "null", "\u00e9", "\\u0000", "\\ud800", "99999999999"};
  for (const char byte : "{}[],:\"\\019-+e. \t\r\f\x1a\xffun") slips.emplace_back(1, byte);
  Random random(Seed::from_number(1));
  const auto below = [&](std::size_t size) { return random.below(static_cast<int>(size)); };
  int accepted = 0;
  for (int round = 0; round < 15'000; ++round) {
    std::string line = lines[below(lines.size())];
    for (int count = 0; count <= round % 2; ++count) {
      const std::size_t at = below(line.size() + 1);
      const std::size_t length = below(3);
      line.replace(at, length, slips[below(slips.size())]);
    }
    // The library takes a NUL for the end of its input.
    if (line.find('\0') != std::string::npos || !Json::accept(line)) {
      ASSERT_THAT(verdict_on([&] { parse_request(line); }), testing::StartsWith("bad_json"))
          << line;
      continue;
    }
    auto [command, rest] = parse_request(line);
    if (command) rest["cmd"] = *command;
    ASSERT_EQ(nlohmann::json(rest).dump(), nlohmann::json::parse(line).dump()) << line;
    ++accepted;
  }
  EXPECT_GT(accepted, 1'000);
}

TEST(RequestParser, SaysWhereALineGoesWrongAndWhy) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{'cmd':'ping'}", "column 2: syntax error while parsing object key"},
           {R"({"cmd":"ping")", "unexpected end of input; expected '}'"},
           {R"({"cmd":"ping)", "missing closing quote"},
           {R"({"a":"C:\games"})", "backslash"},
           {"{} {}", "column 4"},
           {std::string("{}\0", 3), "NUL"},
           {"[1e-99999999999999999999]", "exponent"}})
    EXPECT_THAT(verdict_on([line = line] { parse_request(line); }), testing::HasSubstr(cause));
}

TEST(RequestParser, TakesNestingUpToTheLimitAndNoFurther) {
  const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_EQ(verdict_on([&] { parse_request(nested(32)); }), "accepted");
  EXPECT_TRUE(verdict_on([&] { parse_request(nested(33)); }).starts_with("too_large"));
}

}  // namespace
}  // namespace gridhall
