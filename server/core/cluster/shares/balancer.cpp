#include "server/core/cluster/shares/balancer.hpp"

namespace gridhall {
namespace {

constexpr Duration between_pleas{1'000};
constexpr std::int64_t most_in_a_plea = 250;
constexpr int most_fruitless_rounds = 10;
/// A larger grid would keep its players waiting while it was loaded.
constexpr std::int64_t most_cells_moved = 100'000;

}  // namespace

Balancer::Balancer(Rooms& rooms, Messenger& messenger, const Peers& peers, const Proxies& proxies,
                   Handover& handover)
    : rooms_(rooms), messenger_(messenger), peers_(peers), proxies_(proxies), handover_(handover) {
  messenger.on_message("share", [this](const Json& message) { hear(message); });
}

void Balancer::tend(std::int64_t last_serial) {
  if (!quest_) return;
  Quest& quest = *quest_;
  const std::int64_t newest = quest.last_serial.value_or(last_serial);
  quest.last_serial = newest;
  if (!peers_.is_steady() || rooms_.time.now() < quest.next) return;
  quest.next = rooms_.time.now() + between_pleas;
  const bool has_more = std::exchange(quest.received, handover_.received()) != handover_.received();
  quest.fruitless_rounds = has_more ? 0 : quest.fruitless_rounds + 1;
  if (quest.fruitless_rounds > most_fruitless_rounds || !ask(newest)) quest_.reset();
}

bool Balancer::ask(std::int64_t last_serial) {
  std::map<Fence, std::int64_t> loads = peers_.loads();
  const std::int64_t own = rooms_.sessions.unfinished();
  std::int64_t total = own;
  for (const auto& [fence, load] : loads) total += load;
  const std::int64_t wanted = std::min(total / (std::ssize(loads) + 1) - own, most_in_a_plea);

  std::map<Fence, std::int64_t> asked;
  for (std::int64_t count = 0; count < wanted; ++count) {
    const auto fullest =
        std::ranges::max_element(loads, {}, [](const auto& entry) { return entry.second; });
    --fullest->second;
    ++asked[fullest->first];
  }
  for (const auto& [fence, most] : asked) {
    messenger_.post(messenger_.to_node(fence), {{"kind", "share"},
                                                {"share", peers_.share()},
                                                {"shares", peers_.shares()},
                                                {"last_serial", last_serial},
                                                {"most", most},
                                                {"keep", loads.at(fence)}});
  }
  return wanted > 0;
}

void Balancer::hear(const Json& message) {
  const Lot lot{message.at("share"), message.at("shares")};
  // Unless both count the same nodes, the lot might fall to another.
  if (!peers_.is_steady() || lot.shares != peers_.shares()) return;
  plea_ = {lot, message.at("last_serial"), message.at("most"), message.at("keep")};
  rooms_.journal.schedule();
}

void Balancer::seal(ClusterChanges& changes) {
  if (const std::optional<Plea> plea = std::exchange(plea_, {}); plea && peers_.is_steady())
    handover_.hand_over(choose(*plea), plea->lot, changes);
}

std::vector<const Session*> Balancer::choose(const Plea& plea) {
  // A request that is under way would find its session gone.
  std::set<std::string> in_use = proxies_.subjects_in_use();
  for (const auto& [id, connection] : rooms_.connections) {
    if (connection.call) in_use.insert(static_cast<const Call&>(*connection.call).session_id);
  }
  const std::int64_t count = std::min(plea.most, rooms_.sessions.unfinished() - plea.keep);
  std::vector<const Session*> chosen;
  for (const auto& [id, session] : rooms_.sessions) {
    if (std::ssize(chosen) >= count) break;
    const SessionRecord& record = session.record;
    if (!session.ended() && record.serial <= plea.last_serial &&
        record.footprint.cells <= most_cells_moved && !in_use.contains(id) &&
        !rooms_.loader.is_loading(id))
      chosen.push_back(&session);
  }
  return chosen;
}

}  // namespace gridhall
