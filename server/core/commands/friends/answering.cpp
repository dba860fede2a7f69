#include "protocol/command/errors.hpp"
#include "server/core/commands/friends/friend_commands.hpp"

namespace gridhall::commands {
namespace {

/// Refuses unless the session is an invitation that stands, and `is_theirs`.
void check_invitation_stands(Call& call, Session& session, bool is_theirs,
                             std::string_view relation) {
  const SessionRecord& record = session.record;
  if (!record.invitation || !is_theirs) {
    throw Refusal(error::no_invitation,
                  fmt::format("session {} is not an open invitation {} you; invitations lists "
                              "those that are",
                              record.id, relation));
  }
  call.rooms.referee.enforce_deadline(session, call.arrived);
  if (session.ended()) {
    throw Refusal(error::game_over, fmt::format("invitation {} has ended ({})", record.id,
                                                text_at(record.result, "reason")));
  }
}

}  // namespace

void list_invitations(Call& call) {
  const PlayerId player = call.player();
  call.read(
      [player, list = call.rooms.directory.reader()](Store& store) {
        return std::pair(list(store, player).sessions, store.privacy(player));
      },
      [&call, player](const std::pair<Invitations::Listed, Privacy>& stored) {
        Invitations& invitations = call.rooms.invitations;
        const Privacy privacy = call.rooms.players.up_to_date(player, stored.second);
        call.reply(Json{
            {"received", Invitations::shown(invitations.received(player, stored.first, privacy))},
            {"sent", Invitations::shown(invitations.sent(player, stored.first))}});
      });
}

void accept(Call& call, Session& session) {
  const SessionRecord& record = session.record;
  const bool is_repeat =
      call.envelope.session && record.seat_of(call.player()) && record.creator != call.player();
  if (!is_repeat)
    check_invitation_stands(call, session, record.seat_kept_for(call.player()).has_value(), "to");
  join(call, session);
}

void decline(Call& call, Session& session) {
  const std::optional<Seat> seat = session.record.seat_kept_for(call.player());
  check_invitation_stands(call, session, seat.has_value(), "to");
  session.decline(seat.value(), call.fields().value("reason", ""));
  call.reply();
}

void uninvite(Call& call, Session& session) {
  check_invitation_stands(call, session, session.record.creator == call.player(), "from");
  session.close("cancelled");
  call.reply();
}

}  // namespace gridhall::commands
