#include "protocol/command/errors.hpp"
#include "server/core/commands/friends/friend_commands.hpp"

namespace gridhall::commands {
namespace {

/// For each seat in a game. More would be nagging, and could make its record too long to export.
constexpr int most_call_off_offers = 3;

Seat seat_with_a_say(Call& call, Session& session) {
  const Seat seat = seat_still_in(call, session);
  if (!session.record.to_move)
    throw Refusal(error::not_started,
                  "only a game in turns that is under way is called off; leave gives up your seat");
  return seat;
}

}  // namespace

void call_off(Call& call, Session& session) {
  const SessionRecord& record = session.record;
  const Seat seat = seat_with_a_say(call, session);
  if (!record.tournament.empty())
    throw Refusal(error::forbidden, "only its director can stop a tournament's game");
  // A built-in bot has no say, so its opponent could escape every loss.
  if (!record.pool.empty() && record.has_bots())
    throw Refusal(error::forbidden, "a rated game with a built-in bot cannot be called off");
  if (!record.has_call_off_offer() && record.seats[seat].call_off_offers >= most_call_off_offers) {
    throw Refusal(error::limit_reached,
                  fmt::format("you may offer to call a game off {} times", most_call_off_offers));
  }
  if (!record.seats[seat].calls_off) session.call_off(seat);
  call.reply();
}

void play_on(Call& call, Session& session) {
  const Seat seat = seat_with_a_say(call, session);
  if (!session.record.has_call_off_offer())
    throw Refusal(error::forbidden, "no offer to call this game off stands");
  session.end_call_off(seat, session.record.seats[seat].calls_off ? "withdrawn" : "declined");
  call.reply();
}

}  // namespace gridhall::commands
