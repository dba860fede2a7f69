#pragma once

#include "server/core/contests/stewarding/announcer.hpp"
#include "server/core/players/gate.hpp"
#include "server/core/sessions/referee.hpp"
#include "server/core/table/session_view.hpp"

namespace gridhall {

/// An invitation is a waiting session, so it is stored, owned and taken over as one. This finds a
/// player's, and tells the invitees of them, who have no seat and so are in no audience.
class Invitations {
 public:
  /// A player's unfinished sessions on any node, as the store has them.
  using Listed = std::vector<SessionRecord>;
  /// Oldest first. They last as long as the `Listed`, and until a session changes.
  using Pending = std::vector<const SessionRecord*>;

  Invitations(Runtime& runtime, Journal& journal, Connections& connections, NoticeBoard& notices,
              Sessions& sessions, Referee& referee, Announcer& announcer)
      : runtime_(runtime),
        journal_(journal),
        notices_(notices),
        sessions_(sessions),
        announcer_(announcer) {
    referee.on_end([this](const Session& ended) { call_back(ended.record); });
    notices.subscribe("inviting", [this](const Json& notice) {
      rate_.note(text_at(notice, "subject"), runtime_.time.now());
    });
    notices.subscribe("invitation_filled", [&connections](const Json& notice) {
      for (const PlayerId player : notice.at("players"))
        connections.make_current(player, text_at(notice, "session"));
    });
  }

  /// Refuses a sender who has asked too often.
  void count_request(const Connection& sender) {
    const PlayerRow& player = sender.presence.player;
    const std::string subject =
        player.registered ? player_subject(player.id) : address_subject(sender.address);
    rate_.spend(subject, runtime_.time.now());
    if (journal_.writable()) notices_.tell_others({{"kind", "inviting"}, {"subject", subject}});
  }

  void send(const SessionRecord& record) {
    const std::vector<PlayerId> invitees = players_awaited_in(record);
    if (invitees.empty()) return;
    for (const PlayerId player : invitees) journal_.batch().seats.push_back({player, record.id});
    Json event{{"event", "invited"}};
    event.update(invitation_of(record));
    announcer_.tell_players(invitees, record.id, event);
  }

  void note_accepted(const SessionRecord& record, PlayerId player) {
    tell_of_end({player}, record.id, "accepted");
    if (record.invitation) return;
    // They may have sent other invitations since, and a typed move names no session.
    std::vector<PlayerId> others = players_seated_in(record);
    std::erase(others, player);
    notices_.tell_all({{"kind", "invitation_filled"}, {"session", record.id}, {"players", others}});
  }

  Pending received(PlayerId player, const Listed& listed, const Privacy& privacy) {
    return pending(sessions_.inviting(player), listed, [&](const SessionRecord& record) {
      return record.seat_kept_for(player) && !privacy.blocked.contains(record.creator);
    });
  }

  Pending sent(PlayerId player, const Listed& listed) {
    return pending(sessions_.of(player).sessions, listed,
                   [&](const SessionRecord& record) { return record.creator == player; });
  }

  static Json shown(const Pending& invitations) {
    Json list = Json::array();
    for (const SessionRecord* record : invitations) list.push_back(invitation_of(*record));
    return list;
  }

 private:
  template <typename Fits>
  Pending pending(const std::set<std::string>& here, const Listed& listed, Fits fits) {
    const Time now = runtime_.host.now();
    Pending found;
    const auto consider = [&](const SessionRecord& record) {
      if (record.invitation && record.status == Status::waiting &&
          now < record.invitation->expires && fits(record))
        found.push_back(&record);
    };
    for (const std::string& id : here) consider(sessions_.find(id)->record);
    for (const SessionRecord& record : listed) {
      if (sessions_.find(record.id) == nullptr) consider(record);
    }
    std::ranges::sort(found, {}, &SessionRecord::serial);
    return found;
  }

  void call_back(const SessionRecord& ended) {
    const std::vector<PlayerId> invitees = players_awaited_in(ended);
    if (invitees.empty()) return;
    for (const PlayerId player : invitees)
      journal_.batch().seats.push_back({player, ended.id, true});
    tell_of_end(invitees, ended.id, text_at(ended.result, "reason"));
  }

  void tell_of_end(const std::vector<PlayerId>& invitees, const std::string& session,
                   std::string_view reason) {
    announcer_.tell_players(
        invitees, session,
        {{"event", "invitation_ended"}, {"session", session}, {"reason", reason}});
  }

  Runtime& runtime_;
  Journal& journal_;
  NoticeBoard& notices_;
  Sessions& sessions_;
  Announcer& announcer_;
  RateLimit rate_{runtime_.settings.invites};
};

}  // namespace gridhall
