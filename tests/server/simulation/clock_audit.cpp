#include <algorithm>

#include "tests/server/simulation/audit.hpp"

namespace gridhall::simulation {
namespace {

/// Ample for a prompt to find its player when nothing is failing.
constexpr Duration time_to_prompt{3'000};

/// `event` ends a person's turn that lasted from `began` to `ended`.
void audit_turn(const Json& event, Time began, Time ended, const Told& told, const History& history,
                Totals& totals) {
  const std::string reason = event.value("reason", "");
  const bool ran_out = reason == "timeout" || reason == "idle" || reason == "abandoned";
  if (ran_out && ended > std::max(began, history.calm_since) + time_to_prompt &&
      !told.turns_prompted.contains(int_at(event, "turn"))) {
    broken("no prompt came before {}", to_line(event));
  }
  if (!event.contains("charged_ms")) return;

  Duration chargeable = ended - began;
  for (const Outage& outage : history.outages) {
    const Duration overlap = std::min(ended, outage.until) - std::max(began, outage.from);
    chargeable -= std::max(overlap - (ran_out ? Duration(0) : outage.unnoticed), Duration(0));
  }
  totals.turns_interrupted += chargeable < ended - began ? 1 : 0;
  if (int_at(event, "charged_ms") > chargeable.count()) {
    broken("a turn of {} ms had {} outside outages, but ended in {}", (ended - began).count(),
           chargeable.count(), to_line(event));
  }
}

}  // namespace

void audit_clocks(const StoredSessions& sessions, const Ledger& ledger, const History& history,
                  Totals& totals) {
  for (const auto& [id, session] : sessions) {
    const std::vector<Time>& times = history.stored_at.at(id);
    Time began;
    // A built-in bot may move for them from then on.
    std::set<Seat> resigned;
    bool paused = false;
    for (std::size_t index = 0; index < times.size(); ++index) {
      const Json& event = session.events[index];
      const bool ends_turn = event.contains("turn");
      // A built-in bot is charged for its thinking, wherever that falls.
      if (ends_turn && !text_at(event, "player").starts_with("bot:") &&
          !resigned.contains(event.at("seat")))
        audit_turn(event, began, times[index], ledger.told_of(id), history, totals);
      if (event.at("event") == "resigned") resigned.insert(int_at(event, "seat"));
      const std::string& name = text_at(event, "event");
      if (paused && ends_turn && (name != "resigned" || event.at("reason") == "timeout"))
        broken("this happened in a pause: {}", to_line(event));
      if (name == "paused" || name == "resumed") {
        insist(paused == (name == "resumed"), "{} was {} twice", id, name);
        paused = !paused;
        totals.games_paused += paused ? 1 : 0;
      }
      if (ends_turn || name == "started" || name == "resumed") began = times[index];
    }
  }
}

}  // namespace gridhall::simulation
