#include "protocol/record/verify.hpp"

#include <fmt/format.h>

#include "engine/text.hpp"
#include "protocol/catalogue/options.hpp"
#include "protocol/command/errors.hpp"
#include "protocol/request/request_parser.hpp"

namespace gridhall {

std::int64_t size_once_parsed(std::string_view text) {
  const auto count = [text](char mark) { return std::ranges::count(text, mark); };
  return count(',') + 2 * count('"') + 3 * (count('{') + count('['));
}

namespace {

void require_sound(bool holds, std::string_view fault) {
  if (!holds) throw Refusal(error::bad_request, std::string(fault));
}

/// The games' own file formats, as people write them.
std::string text_formats(const Catalogue& catalogue) {
  std::vector<std::string> formats;
  for (const auto& game : catalogue.games()) {
    for (const std::string_view format : game->traits().record_formats)
      formats.push_back(ascii_upper(format));
  }
  return fmt::to_string(fmt::join(formats, " or "));
}

/// A pass of its own that keeps nothing: with a callback, the parser searches a whole list for
/// discarded values each time that an object in it ends.
void check_proportions(std::string_view text) {
  require_sound(size_once_parsed(text) <= 12'000'000, "it has more values than an export");
  // Each key is sought among those before it, so an object with very many would be slow.
  std::int64_t comparisons_left = 50'000'000;
  std::array<int, deepest_nesting + 2> keys{};
  const Json nothing =
      Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& /*value*/) {
        require_sound(depth <= deepest_nesting, "it is nested too deep to be an export");
        if (event == Json::parse_event_t::object_start) keys.at(depth + 1) = 0;
        if (event == Json::parse_event_t::key) comparisons_left -= keys.at(depth)++;
        require_sound(comparisons_left >= 0, "it has more fields than an export");
        return false;
      });
}

Json parse_export(std::string_view text, const Catalogue& catalogue) {
  Json parsed = parse_bounded(text);
  require_sound(!parsed.contains("error"), "it is a server's error reply, and no export");
  require_sound(
      !parsed.contains("text"),
      fmt::format("it is a reply with {}; save its \"text\" alone", text_formats(catalogue)));
  Json record = parsed.contains("record") ? std::move(parsed["record"]) : std::move(parsed);
  require_sound(record.at("format") == export_format,
                "its format is not one that this release knows");
  return record;
}

Seed committed_seed(const Json& record) {
  require_sound(record.contains("seed"),
                "the game has not ended, or its draws were still to be played again when it was "
                "exported, so its seed is still secret");
  const std::optional<Seed> seed = Seed::from_hex(text_at(record, "seed"));
  require_sound(seed.has_value(), "its seed is not 64 hex digits");
  std::int64_t seq = 0;
  bool started = false;
  for (const Json& event : record.at("events")) {
    ++seq;
    require_sound(event.at("seq") == seq, fmt::format("event {} is missing", seq));
    require_sound(event.value("seed", seed->hex()) == seed->hex(), "ended revealed another seed");
    for (const char* field : {"reason", "scores", "winners"}) {
      require_sound(event.at("event") != "ended" || event.at(field) == record.at(field),
                    fmt::format("its \"{}\" is not that of its ended event", field));
    }
    if (event.at("event") != "started") continue;
    started = true;
    require_sound(event.at("seed_hash") == seed->hash() && record.at("seed_hash") == seed->hash(),
                  "its seed does not have the hash that was published when the game started");
  }
  require_sound(started, "the game never started");
  return *seed;
}

/// Calling off withdraws players until the game ends, which it may then do for a reason of its own.
bool was_called_off(const Json& record) {
  if (!record.contains("called_off")) return false;
  const Json& events = record.at("events");
  const Json& last_act = events.at(events.size() - 2);
  require_sound(last_act.at("event") == "resigned" && last_act.at("reason") == "cancelled",
                "it was played to its end, and not called off");
  return true;
}

void check_result(const Json& record, std::vector<Standing> standings) {
  const auto penalties = record.value("time_penalties", std::vector<int>(standings.size()));
  require_sound(record.at("scores").size() == standings.size(),
                "it has a score too many or too few");
  for (Seat seat = 0; seat < std::ssize(standings); ++seat) {
    const std::int64_t score = std::int64_t{standings[seat].score} - penalties.at(seat);
    require_sound(
        record.at("scores").at(seat) == score && record.at("players").at(seat).at("score") == score,
        fmt::format("the moves give seat {} a score of {}, not the one recorded", seat, score));
    standings[seat].score = static_cast<int>(score);
  }
  const bool cancelled = was_called_off(record) || record.at("reason") == "cancelled";
  require_sound(record.at("winners") == (cancelled ? std::vector<Seat>() : winners(standings)),
                "its winners do not follow from its scores");
}

}  // namespace

Json parse_bounded(std::string_view text) {
  check_proportions(text);
  return Json::parse(text);
}

Json verified_record(std::string_view text, const Catalogue& catalogue) {
  try {
    Json record = parse_export(text, catalogue);
    const GameType& game = catalogue.game_of(text_at(record, "game"));
    Json options = record.at("options");
    require_sound(options.is_object(), "its options are not an object");
    if (!game.traits().asset_holds_rules) check_fields(options, all_options(game), "option");
    check_result(record, game.verify(record, committed_seed(record)));
    return record;
  } catch (const Refusal&) {
    throw;
  } catch (const std::exception& failure) {
    // The JSON library's text starts with a tag of its own.
    const std::string_view cause = failure.what();
    throw Refusal(
        error::bad_request,
        "it is not a JSON export of a game: " +
            printable(cause.substr(cause.starts_with('[') ? cause.find(' ') + 1 : 0, 200)));
  }
}

}  // namespace gridhall
