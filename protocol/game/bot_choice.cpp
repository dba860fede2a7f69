#include "protocol/game/bot_choice.hpp"

#include <fmt/format.h>

#include <charconv>

#include "engine/refusal.hpp"
#include "engine/text.hpp"

namespace gridhall {
namespace {

Pace pace_from(std::string_view setting, std::string_view bot) {
  const std::string_view name = setting.substr(0, setting.find('='));
  if (name != "ms" && name != "work") {
    throw Refusal(error::bad_request,
                  fmt::format("{0} has no setting \"{1}\"; write {0}:ms=N for time, or {0}:work=N "
                              "for about as much work that repeats exactly",
                              bot, excerpt(name)));
  }
  const std::string_view digits = setting.substr(std::min(name.size() + 1, setting.size()));
  std::int64_t number = 0;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, number).ptr != end || number < 1 ||
      number > Pace::longest.count()) {
    throw Refusal(error::bad_request,
                  fmt::format("{}'s \"{}\" must be a whole number from 1 to {}, not \"{}\"", bot,
                              name, Pace::longest.count(), excerpt(digits)));
  }
  return {Pace::Time(number), name == "work"};
}

}  // namespace

Meter Pace::start_meter() const {
  using std::chrono::steady_clock;
  if (time.count() == 0 || (counted && !deadline)) return Meter({}, stop, {}, threads);
  const Meter::Clock clock = [began = steady_clock::now()] {
    return std::chrono::floor<std::chrono::microseconds>(steady_clock::now() - began).count();
  };
  if (!counted) return Meter(clock, stop, {}, threads);
  return Meter(clock, stop, deadline->count() * work_per_ms, threads);
}

BotChoice::BotChoice(const GameType& game, std::string_view given, bool is_seated)
    : text(ascii_lower(given)) {
  if (text.starts_with("bot:")) text.erase(0, 4);
  name = text.substr(0, text.find(':'));
  std::vector<BotKind> known = game.traits().bots;
  if (is_seated) std::ranges::copy(game.traits().former_bots, std::back_inserter(known));
  if (known.empty()) throw Refusal(error::bad_request, fmt::format("{} has no bots", game.name()));
  const auto kind = std::ranges::find(known, name, &BotKind::name);
  if (kind == known.end()) {
    throw Refusal(error::bad_request,
                  fmt::format("{} has no bot \"{}\"; its bots are {}", game.name(), excerpt(given),
                              fmt::join(bot_names(game), ", ")));
  }
  pace.time = Pace::Time(kind->usual_ms);
  if (has_no_settings(text)) return;
  if (!searches()) {
    throw Refusal(error::bad_request, fmt::format("{} answers at once, and has no settings", name));
  }
  pace = pace_from(std::string_view(text).substr(name.size() + 1), name);
  text = fmt::format("{}:{}={}", name, pace.counted ? "work" : "ms", pace.time.count());
}

}  // namespace gridhall
