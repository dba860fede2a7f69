#include "server/core/cluster/shared_seeks.hpp"

namespace gridhall {
namespace {

using Ids = std::vector<std::int64_t>;

constexpr Duration between_exchanges{20};
constexpr std::size_t most_tables_taken = 64;

struct Exchange {
  Ids withdrawn;
  SeekRows others;
};

struct TakenTables {
  std::vector<Table> tables;
  SharedHoldings::Counts holdings;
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

/// A later release writes more options in the same terms: those that it has added, as false.
std::string without_false_options(const std::string& kind) {
  Json terms = Json::parse(kind);
  Json options = Json::object();
  for (const auto& [name, value] : terms.back().items()) {
    if (value != false) options[name] = value;
  }
  terms.back() = options;
  return to_line(terms);
}

/// Gives the offers of an earlier release this one's wording, where a seeker here has the same
/// terms. Returns their ids.
std::set<std::int64_t> reword_older_offers(std::vector<Seeker>& seekers, NodeId self) {
  std::set<std::string> own_kinds;
  std::map<std::string, std::string> wordings;
  for (const Seeker& seeker : seekers) {
    const std::string& kind = seeker.seek.wish->kind;
    if (seeker.node == self && own_kinds.insert(kind).second &&
        kind.find(":false") != std::string::npos)
      wordings[without_false_options(kind)] = kind;
  }
  std::set<std::int64_t> reworded;
  for (Seeker& seeker : seekers) {
    if (wordings.empty() || own_kinds.contains(seeker.seek.wish->kind)) continue;
    Seek::Wish wish = *seeker.seek.wish;
    const auto wording = wordings.find(without_false_options(wish.kind));
    if (wording == wordings.end() || wording->second.size() < wish.kind.size()) continue;
    wish.kind = wording->second;
    reworded.insert(wish.id);
    seeker.seek.wish = std::make_shared<Seek::Wish>(std::move(wish));
  }
  return reworded;
}

Ids ids_of(const Table& table) {
  Ids ids;
  for (const Seeker& seeker : table) ids.push_back(seeker.seek.wish->id);
  return ids;
}

}  // namespace

SharedSeeks::SharedSeeks(Rooms& rooms, Messenger& messenger, const Peers& peers,
                         SharedHoldings& holdings)
    : rooms_(rooms), messenger_(messenger), peers_(peers), holdings_(holdings) {
  messenger.subscribe("matched", [this](const Json& notice) {
    if (notice.at("node") != messenger_.self().node) return;
    const std::int64_t seek = notice.at("seek");
    offers_.erase(seek);
    rooms_.matchmaker.tell_of_match(notice.at("client"), seek, notice.at("event"));
  });
}

void SharedSeeks::match() {
  const Time now = rooms_.time.now();
  // The first poll brings the matches that were made while this node was away.
  if (under_way_ || peers_.fences().empty()) return;
  if (now < next_) return rooms_.time.wake_by(next_);

  if (!rooms_.matchmaker.may_begin_pass()) return;

  SeekRows fresh = peers_.is_in_touch() ? renew_offers(now) : SeekRows();
  // One that cannot be withdrawn for so long has been matched.
  std::erase_if(offers_,
                [&](const auto& entry) { return now >= entry.second.wanted + 4 * lease_length; });
  if (offers_.empty()) return;
  Ids unwanted;
  for (const auto& [id, offer] : offers_) {
    if (offer.wanted != now) unwanted.push_back(id);
  }

  under_way_ = true;
  next_ = now + between_exchanges;
  rooms_.journal.read(
      [fresh = std::move(fresh), unwanted = std::move(unwanted)](Store& store) {
        return Exchange{unwanted.empty() ? Ids() : store.cluster().withdraw_seeks(unwanted),
                        store.cluster().offer_seeks(fresh)};
      },
      [this, now](Result<Exchange>& exchange) {
        under_way_ = false;
        if (exchange.failed()) return;
        for (const std::int64_t id : exchange.get().withdrawn) offers_.erase(id);
        take_tables(own_tables(exchange.get().others, now));
      });
}

void SharedSeeks::withdraw(Call& call, std::function<void(std::int64_t)> then) {
  Ids offered;
  for (const Seek& seek : rooms_.matchmaker.seeks_of(call.connection)) {
    if (offers_.contains(seek.wish->id)) offered.push_back(seek.wish->id);
  }
  call.read_once(
      [offered](Store& store) { return store.cluster().withdraw_seeks(offered); },
      [this, offered, then = std::move(then)](const Ids& withdrawn) {
        for (const std::int64_t id : withdrawn) offers_.erase(id);
        then(std::ranges::count_if(offered, [&](auto id) { return offers_.contains(id); }));
      });
}

/// Marks the offers that still hold, and returns the rows of those that are new.
SeekRows SharedSeeks::renew_offers(Time now) {
  SeekRows fresh;
  for (Seeker& seeker : rooms_.matchmaker.ready_seekers()) {
    seeker.node = messenger_.self().node;
    seeker.seek.since += rooms_.host.now() - now;
    const auto [entry, is_new] = offers_.try_emplace(seeker.seek.wish->id, Offer{seeker, now});
    const PlayerRow& offered = entry->second.seeker.player;
    if (is_new) fresh[entry->first] = written_offer(seeker);
    if (offered.name == seeker.player.name && offered.registered == seeker.player.registered)
      entry->second.wanted = now;
  }
  return fresh;
}

/// The tables that this node is to start, of its offers that were ready at `ready` and the others'.
std::vector<Table> SharedSeeks::own_tables(const SeekRows& others, Time ready) {
  std::vector<Seeker> seekers;
  for (const auto& [id, offer] : offers_) {
    if (offer.wanted == ready) seekers.push_back(offer.seeker);
  }
  for (const auto& [id, text] : others) seekers.push_back(seeker_offered(id, text));
  std::ranges::sort(seekers, {}, [](const Seeker& seeker) {
    return std::pair(seeker.seek.since, seeker.seek.wish->id);
  });

  const std::set<std::int64_t> older = reword_older_offers(seekers, messenger_.self().node);
  std::vector<Table> tables = tables_among(seekers, rooms_.host.now());
  // Their node would never see such a table.
  for (Table& table : tables) {
    std::stable_partition(table.begin(), table.end(), [&](const Seeker& seeker) {
      return !older.contains(seeker.seek.wish->id);
    });
  }
  std::erase_if(tables,
                [&](const Table& table) { return table.front().node != messenger_.self().node; });
  // At random, so that tables which a limit holds up cannot keep the rest waiting.
  Random random(rooms_.secrets.seed());
  while (tables.size() > most_tables_taken) {
    std::swap(tables[random.below(static_cast<std::uint32_t>(tables.size()))], tables.back());
    tables.pop_back();
  }
  return tables;
}

void SharedSeeks::take_tables(std::vector<Table> tables) {
  if (tables.empty()) return;
  std::set<PlayerId> uncounted;
  for (const Table& table : tables) {
    for (const Seeker& seeker : table) {
      if (holdings_.needs_count(seeker.player.id)) uncounted.insert(seeker.player.id);
    }
  }
  under_way_ = true;
  rooms_.journal.read(
      [tables = std::move(tables),
       players = Ids(uncounted.begin(), uncounted.end())](Store& store) {
        TakenTables taken{.holdings = store.cluster().holdings_elsewhere(players)};
        for (const Table& table : tables) {
          if (store.cluster().take_seeks(ids_of(table))) taken.tables.push_back(table);
        }
        return taken;
      },
      [this](Result<TakenTables>& taken) {
        under_way_ = false;
        if (taken.failed()) return;
        holdings_.note(taken.get().holdings);
        for (const Table& table : taken.get().tables) {
          if (start_game(table)) {
            rooms_.matchmaker.match_soon();
            continue;
          }
          rooms_.journal.read(
              [ids = ids_of(table)](Store& store) {
                store.cluster().return_seeks(ids);
                return true;
              },
              [](Result<bool>& /*returned*/) {});
        }
      });
}

/// Returns false if a seeker here has gone, or a limit is reached.
bool SharedSeeks::start_game(const Table& table) {
  const NodeId self = messenger_.self().node;
  const auto has_gone = [&](const Seeker& seeker) {
    return seeker.node == self && !rooms_.matchmaker.still_seeks(seeker);
  };
  if (std::ranges::any_of(table, has_gone)) return false;
  return rooms_.matchmaker.start_game(table, [&](const Seeker& seeker, const Json& event) {
    const Json notice{{"kind", "matched"},
                      {"node", seeker.node},
                      {"client", seeker.connection},
                      {"seek", seeker.seek.wish->id},
                      {"event", event}};
    seeker.node == self ? messenger_.take(notice) : messenger_.tell_others(notice);
    rooms_.journal.batch().cluster.matched_seeks.push_back(seeker.seek.wish->id);
  });
}

}  // namespace gridhall
