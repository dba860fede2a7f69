#pragma once

#include "server/core/cluster/peers/shared_attendance.hpp"
#include "server/core/cluster/shares/balancer.hpp"

namespace gridhall {

/// A node's regular look at the store: who else is there, what they have said, and what is free.
class Poller {
 public:
  Poller(Rooms& rooms, Messenger& messenger, Peers& peers, SharedAttendance& attendance,
         Replicas& replicas, Handover& handover, Balancer& balancer)
      : rooms_(rooms),
        messenger_(messenger),
        peers_(peers),
        attendance_(attendance),
        replicas_(replicas),
        handover_(handover),
        balancer_(balancer) {
    messenger.on_message("nudge", [this](const Json& /*nudge*/) { poll_soon(); });
  }

  void poll_if_due() {
    if (under_way_ || !rooms_.journal.writable()) return;
    rooms_.time.now() >= next_ ? poll() : rooms_.time.wake_by(next_);
  }

  void poll_soon() {
    next_ = last_ + least_between_polls;
    if (!under_way_) rooms_.time.wake_by(next_);
  }

  void failed() {
    next_ = last_ = {};
    under_way_ = false;
  }

  /// Each time that the node reaches the store anew. Returns whether it has missed notices.
  bool rejoin(const Membership& membership) {
    if (membership.restored) cursor_made_.reset();
    if (cursor_made_ && rooms_.host.now() <= *cursor_made_ + longest_absence) return false;
    cursor_ = membership.cursor;
    cursor_made_ = rooms_.host.now();
    return true;
  }

 private:
  static constexpr Duration between_polls{250};
  static constexpr Duration least_between_polls{15};
  /// Half the time for which the store keeps notices.
  static constexpr Duration longest_absence = std::chrono::minutes(5);

  /// These must be taken before their sessions can be adopted.
  static bool precedes_adoption(const Json& notice) {
    const std::string& kind = text_at(notice, "kind");
    return kind == "seated" || kind == "matched" || kind == "handed";
  }

  struct Findings {
    Adopted adopted;
    Notices notices;
    std::vector<Peer> peers;
    std::int64_t last_serial = 0;
    std::vector<std::string> finished_games;
  };

  void poll() {
    const Time asked = last_ = rooms_.time.now();
    next_ = asked + between_polls;
    under_way_ = true;
    rooms_.journal.read(
        [share = peers_.share(), shares = peers_.is_in_touch() ? peers_.shares() : 0,
         cursor = cursor_, games = rooms_.steward.games_played_elsewhere()](Store& store) {
          ClusterStore& shared = store.cluster();
          shared.evict_lapsed();
          // In this order, an adopted session's notices are among these, and their nodes listed.
          return Findings{shares > 0 ? shared.adopt(share, shares) : Adopted(),
                          shared.notices(cursor), shared.peers(), shared.last_serial(),
                          games.empty() ? games : shared.finished(games)};
        },
        [this, asked](Result<Findings>& found) {
          under_way_ = false;
          rooms_.time.wake_by(next_);
          // Then the next commit fails too, and the node starts again from the store.
          if (!found.failed()) take(found.get(), asked);
        });
  }

  void take(const Findings& found, Time asked) {
    rooms_.serials.skip_past(found.last_serial);
    attendance_.keep_only(found.peers);
    peers_.update(found.peers, asked);

    rooms_.journal.if_failed([this, before = cursor_] { cursor_ = before; });
    cursor_ = found.notices.cursor;
    cursor_made_ = rooms_.host.now();
    std::vector<Json> later;
    for (const std::string& text : found.notices.texts) {
      Json notice = Json::parse(text);
      precedes_adoption(notice) ? messenger_.take(notice) : later.push_back(std::move(notice));
    }
    handover_.adopt(found.adopted);
    for (const Json& notice : later) messenger_.take(notice);
    rooms_.steward.collect_results(found.finished_games);
    replicas_.repair();

    if (!found.adopted.sessions.empty()) poll_soon();
    if (peers_.is_cut_off(asked)) {
      handover_.give_everything_up();
      balancer_.begin();
    }
    balancer_.tend(found.last_serial);
    peers_.wake_waiting();
  }

  Rooms& rooms_;
  Messenger& messenger_;
  Peers& peers_;
  SharedAttendance& attendance_;
  Replicas& replicas_;
  Handover& handover_;
  Balancer& balancer_;
  /// Where the notices go on, and when by the calendar that was.
  std::string cursor_;
  std::optional<Time> cursor_made_;
  Time next_;
  Time last_;
  bool under_way_ = false;
};

}  // namespace gridhall
