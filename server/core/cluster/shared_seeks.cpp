#include "server/core/cluster/shared_seeks.hpp"

#include "server/core/broadcast.hpp"
#include "server/core/call.hpp"
#include "server/core/cluster/notices.hpp"
#include "server/core/contests/matchmaker.hpp"

namespace gridhall {
namespace {

using Ids = std::vector<std::int64_t>;

constexpr Duration between_exchanges{20};
constexpr std::size_t most_tables_taken = 64;

struct Exchange {
  Ids withdrawn;
  SeekRows others;
};

std::string written_offer(const Seeker& seeker) {
  const Seek::Wish& wish = *seeker.seek.wish;
  return to_line({{"node", seeker.node},
                  {"client", seeker.connection},
                  {"player", seeker.player.id},
                  {"name", seeker.player.name},
                  {"registered", seeker.player.registered},
                  {"kind", wish.kind},
                  {"seats", wish.terms.seats},
                  {"bot", wish.bot},
                  {"wait_ms", wish.wait.count()},
                  {"since_ms", seeker.seek.since.time_since_epoch().count()},
                  {"rating", seeker.seek.rating.value()}});
}

Seeker seeker_offered(std::int64_t id, const std::string& text) {
  const Json offer = Json::parse(text);
  const Seek::Wish wish{.terms = {.seats = offer.at("seats")},
                        .id = id,
                        .kind = offer.at("kind"),
                        .bot = offer.at("bot"),
                        .wait = Duration(offer.at("wait_ms").get<std::int64_t>())};
  return {
      {.id = offer.at("player"), .name = offer.at("name"), .registered = offer.at("registered")},
      offer.at("client"),
      {std::make_shared<Seek::Wish>(wish), Time(Duration(offer.at("since_ms").get<std::int64_t>())),
       offer.at("rating").get<double>()},
      offer.at("node")};
}

Ids ids_of(const Table& table) {
  Ids ids;
  for (const Seeker& seeker : table) ids.push_back(seeker.seek.wish->id);
  return ids;
}

/// Returns false if a seeker here has gone, or a limit is reached.
bool start_shared_match(Hall& hall, const Table& table) {
  const NodeId self = hall.cluster->self.node;
  const auto has_gone = [&](const Seeker& seeker) {
    return seeker.node == self && !still_seeks(hall, seeker);
  };
  if (std::ranges::any_of(table, has_gone)) return false;
  Session* session = start_match(hall, table);
  if (session == nullptr) return false;
  for (const Seeker& seeker : table) {
    const Json notice{{"kind", "matched"},
                      {"node", seeker.node},
                      {"client", seeker.connection},
                      {"seek", seeker.seek.wish->id},
                      {"event", match_event(session->record, seeker.player.id)}};
    seeker.node == self ? take_match(hall, notice) : notify(hall, notice);
    hall.journal.batch().cluster.matched_seeks.push_back(seeker.seek.wish->id);
  }
  publish(hall, *session);
  return true;
}

void take_tables(Hall& hall, std::vector<Table> tables) {
  hall.journal.read(
      [tables = std::move(tables)](Store& store) {
        std::vector<Table> taken;
        for (const Table& table : tables) {
          if (store.cluster().take_seeks(ids_of(table))) taken.push_back(table);
        }
        return taken;
      },
      [&hall](Result<std::vector<Table>>& taken) {
        hall.cluster->offers.under_way = false;
        if (taken.failed()) return;
        for (const Table& table : taken.get()) {
          if (start_shared_match(hall, table)) {
            match_seeks_soon(hall);
            continue;
          }
          hall.journal.read(
              [ids = ids_of(table)](Store& store) {
                store.cluster().return_seeks(ids);
                return true;
              },
              [](Result<bool>& /*returned*/) {});
        }
      });
}

/// The tables that this node is to start, of its offers that were ready at `ready` and the others'.
std::vector<Table> own_tables(Hall& hall, const SeekRows& others, Time ready) {
  std::vector<Seeker> seekers;
  for (const auto& [id, offer] : hall.cluster->offers.by_id) {
    if (offer.wanted == ready) seekers.push_back(offer.seeker);
  }
  for (const auto& [id, text] : others) seekers.push_back(seeker_offered(id, text));
  std::ranges::sort(seekers, {}, [](const Seeker& seeker) {
    return std::pair(seeker.seek.since, seeker.seek.wish->id);
  });
  std::vector<Table> tables = tables_among(seekers, hall.host.now());
  std::erase_if(tables,
                [&](const Table& table) { return table.front().node != hall.cluster->self.node; });
  // At random, so that tables which a limit holds up cannot keep the rest waiting.
  Random random(hall.secrets.seed());
  while (tables.size() > most_tables_taken) {
    std::swap(tables[random.below(static_cast<std::uint32_t>(tables.size()))], tables.back());
    tables.pop_back();
  }
  return tables;
}

/// Marks the offers that still hold, and returns the rows of those that are new.
SeekRows renew_offers(Hall& hall, Time now) {
  SeekRows fresh;
  for (Seeker& seeker : ready_seekers(hall)) {
    seeker.node = hall.cluster->self.node;
    seeker.seek.since += hall.host.now() - now;
    const auto [entry, is_new] =
        hall.cluster->offers.by_id.try_emplace(seeker.seek.wish->id, Offers::Offer{seeker, now});
    const PlayerRow& offered = entry->second.seeker.player;
    if (is_new) fresh[entry->first] = written_offer(seeker);
    if (offered.name == seeker.player.name && offered.registered == seeker.player.registered)
      entry->second.wanted = now;
  }
  return fresh;
}

}  // namespace

void match_seeks_across_nodes(Hall& hall) {
  Offers& offers = hall.cluster->offers;
  const Time now = hall.time.now();
  // The first pulse brings the matches that were made while this node was away.
  if (offers.under_way || hall.cluster->pulse.fences.empty()) return;
  if (now < offers.next) return hall.time.wake_by(offers.next);
  SeekRows fresh = is_in_touch(hall) ? renew_offers(hall, now) : SeekRows();
  // One that cannot be withdrawn for so long has been matched.
  std::erase_if(offers.by_id,
                [&](const auto& entry) { return now >= entry.second.wanted + 4 * lease_length; });
  if (offers.by_id.empty()) return;
  Ids unwanted;
  for (const auto& [id, offer] : offers.by_id) {
    if (offer.wanted != now) unwanted.push_back(id);
  }
  offers.under_way = true;
  offers.next = now + between_exchanges;
  hall.journal.read(
      [fresh = std::move(fresh), unwanted = std::move(unwanted)](Store& store) {
        return Exchange{unwanted.empty() ? Ids() : store.cluster().withdraw_seeks(unwanted),
                        store.cluster().offer_seeks(fresh)};
      },
      [&hall, &offers, now](Result<Exchange>& exchange) {
        offers.under_way = false;
        if (exchange.failed()) return;
        for (const std::int64_t id : exchange.get().withdrawn) offers.by_id.erase(id);
        std::vector<Table> tables = own_tables(hall, exchange.get().others, now);
        if (tables.empty()) return;
        offers.under_way = true;
        take_tables(hall, std::move(tables));
      });
}

void take_match(Hall& hall, const Json& notice) {
  if (notice.at("node") != hall.cluster->self.node) return;
  hall.cluster->offers.by_id.erase(notice.at("seek").get<std::int64_t>());
  if (Connection* connection = hall.connections.find(notice.at("client")))
    tell_of_match(hall, *connection, notice.at("seek"), notice.at("event"));
}

void withdraw_offers(Call& call, std::function<void(std::int64_t)> then) {
  Offers& offers = call.hall.cluster->offers;
  Ids offered;
  for (const Seek& seek : call.connection.presence.seeks) {
    if (offers.by_id.contains(seek.wish->id)) offered.push_back(seek.wish->id);
  }
  call.read([offered](Store& store) { return store.cluster().withdraw_seeks(offered); },
            [&offers, offered, then = std::move(then)](const Ids& withdrawn) {
              for (const std::int64_t id : withdrawn) offers.by_id.erase(id);
              then(std::ranges::count_if(
                  offered, [&](std::int64_t id) { return offers.by_id.contains(id); }));
            });
}

}  // namespace gridhall
