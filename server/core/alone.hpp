#pragma once

#include "server/core/requests/call.hpp"
#include "server/core/serving/deployment.hpp"

namespace gridhall {

/// The rooms' surroundings on a server that is alone: it owns everything, and nobody else need be
/// told.
class Alone final : public Deployment,
                    NoticeBoard,
                    Attendance,
                    Ownership,
                    RemoteSessions,
                    RemoteHoldings,
                    Outages,
                    Router,
                    Directory {
 public:
  /// The rooms need not be constructed yet.
  explicit Alone(Rooms& rooms) : rooms_(rooms) {}

  Topology topology() override { return {*this, *this, *this, *this, *this, *this, *this, *this}; }
  void match_seeks() override { rooms_.matchmaker.match(); }
  /// The store may have been a cluster's until now.
  void resumed() override {
    rooms_.steward.collect_results(rooms_.steward.games_played_elsewhere());
  }

 private:
  void tell_others(const Json&) override {}

  bool is_elsewhere(PlayerId) const override { return false; }
  void add_those_elsewhere(Attendees&) const override {}
  void note_change(PlayerId) override {}

  void place(const SessionRecord&) override {}
  void seated(const Session&, const std::vector<PlayerId>&, bool) override {}
  void published(const Session&, const Progress&, const Connection*) override {}

  bool is_unfinished(const std::string&) override { return false; }
  bool awaits_reply(const Connection&) const override { return false; }
  std::optional<Reach> reach(const Connection&, const std::string&) override { return {}; }
  void caught_up(const Connection&, const std::string&, std::int64_t) override {}
  void ask_for_prompt(const Connection&, const std::string&) override {}

  Holdings elsewhere(PlayerId) const override { return {}; }

  bool clocks_run() const override { return true; }
  Time calm_until() const override { return Time::max(); }
  void when_updated(std::function<void()> then) override { then(); }

  void route(Call& call, void (*handle_here)(Call&)) override { handle_here(call); }
  Claim claim(const Call&, const std::string&) override {
    return [](Store&) {};
  }
  void finished(Call&, bool) override {}

  Reader reader() const override {
    return [](Store&, PlayerId) { return Listed(); };
  }
  TournamentFinder tournament_finder() const override {
    return [](Store&, const std::string&) { return std::optional<TournamentRow>(); };
  }
  std::optional<PlayerId> follow(PlayerId, const SessionRecord&) override { return {}; }
  std::vector<std::string> followed_by(PlayerId) override { return {}; }
  void withdraw_seeks(Call&, std::function<void(std::int64_t)> then) override { then(0); }

  void list_sessions(Call&, std::int64_t offset, int limit, TakePage then) override {
    std::map<std::int64_t, const SessionRecord*, std::greater<>> newest_first;
    for (const auto& [id, session] : rooms_.sessions) {
      if (!session.ended()) newest_first[session.record.serial] = &session.record;
    }
    std::vector<SessionRecord> page;
    for (const auto& [serial, record] : newest_first) {
      if (--offset < 0 && std::ssize(page) < limit) page.push_back(*record);
    }
    then(page, std::ssize(newest_first));
  }

  void count_sessions(Call&, std::vector<PlayerId> players, TakeCounts then) override {
    std::vector<std::size_t> counts(players.size());
    std::ranges::transform(players, counts.begin(), [this](PlayerId player) {
      return rooms_.sessions.of(player).sessions.size();
    });
    then(counts);
  }

  Rooms& rooms_;
};

}  // namespace gridhall
