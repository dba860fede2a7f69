#include "server/core/table/clock.hpp"

#include <cmath>

#include "engine/refusal.hpp"

namespace gridhall {
namespace {

Duration seconds_option(const Json& options, const char* name) {
  const double seconds = options.value(name, 0.0);
  // However short, a time that was asked for must not round to "no clock".
  return Duration(seconds > 0 ? std::max(std::llround(seconds * 1000), 1LL) : 0);
}

Json in_seconds(Duration time) {
  if (time.count() % 1000 == 0) return time.count() / 1000;
  return static_cast<double>(time.count()) / 1000;
}

}  // namespace

Clock Clock::from_options(const Json& options, int seats) {
  Clock clock{seconds_option(options, "move_seconds"), seconds_option(options, "total_seconds"),
              seconds_option(options, "increment_seconds"),
              std::chrono::minutes(options.value("overtime_minutes", 0))};
  if (clock.total > Duration(0)) {
    if (clock.per_move > Duration(0)) {
      throw Refusal(error::bad_request, R"(give "move_seconds" or "total_seconds", not both)");
    }
    clock.banks.assign(seats, clock.total);
  } else if (clock.increment + clock.overtime > Duration(0)) {
    throw Refusal(error::bad_request,
                  R"("increment_seconds" and "overtime_minutes" need "total_seconds")");
  }
  return clock;
}

Json Clock::options() const {
  if (!runs()) return Json::object();
  if (banks.empty()) return {{"move_seconds", in_seconds(per_move)}};
  return {{"total_seconds", in_seconds(total)},
          {"increment_seconds", in_seconds(increment)},
          {"overtime_minutes", overtime.count()}};
}

Duration Clock::charge(Seat seat, Duration used) {
  const Duration charged = std::min(used, allowance(seat));
  if (!banks.empty()) banks[seat] -= charged;
  if (seat < std::ssize(extras)) extras[seat].for_next_move = {};
  return charged;
}

void Clock::credit(Seat seat, Duration time) {
  if (!banks.empty()) banks[seat] += time;
}

void Clock::adjust(Seat seat, Duration change) {
  if (seat >= std::ssize(extras)) extras.resize(seat + 1);
  (banks.empty() ? extras[seat].for_next_move : banks[seat]) += change;
}

void Clock::grant(Seat seat, Duration time) {
  adjust(seat, time);
  extras[seat].granted += time;
}

int Clock::penalty(Seat seat) const {
  const auto started_minutes = std::chrono::ceil<std::chrono::minutes>(-left(seat)).count();
  return points_a_minute * std::max(static_cast<int>(started_minutes), 0);
}

}  // namespace gridhall
