#include "server/host/nats_bus.hpp"

#include <fmt/ranges.h>

#include <map>
#include <random>
#include <set>

#include "server/host/message_parts.hpp"
#include "server/host/nats_connection.hpp"
#include "server/log.hpp"
#include "server/net/name_lookup.hpp"

namespace gridhall::host {
namespace {

constexpr std::chrono::milliseconds between_connects{250};
constexpr std::chrono::milliseconds between_lookup_polls{10};
constexpr int most_lookup_polls = 300;
constexpr std::chrono::minutes between_complaints{1};
/// Past it messages are dropped, which the nodes repair.
constexpr std::size_t most_bytes_waiting = std::size_t{64} << 20;

std::uint64_t random_number() {
  std::random_device source;
  return std::uniform_int_distribution<std::uint64_t>()(source);
}

/// Any other would be read as more than a subject.
bool is_one_word(const std::string& subject) {
  return subject.find_first_of(" \t\r\n") == std::string::npos;
}

class NatsBus final : public Bus, private NatsConnection::Events {
 public:
  NatsBus(net::asio::io_context& io, const std::vector<std::string>& urls,
          std::function<void(std::string_view)> heard)
      : io_(io), heard_(std::move(heard)) {
    for (NatsServer& server : read_nats_urls(urls)) choices_.push_back({std::move(server)});
    chosen_ = random_number() % choices_.size();
    connect();
  }

  bool connected() const override { return connection_ && connection_->is_logged_in(); }

  void send(std::string subject, std::string message) override {
    if (!connected() || connection_->unsent() > most_bytes_waiting || !is_one_word(subject)) return;
    for (const std::string& part : parts_.split(message, connection_->max_payload()))
      connection_->write(fmt::format("PUB {} {}\r\n{}\r\n", subject, part.size(), part));
  }

  void listen(std::string subject, bool wanted) override {
    if (!is_one_word(subject)) return;
    if (wanted) {
      const auto [entry, is_new] = subscriptions_.try_emplace(subject, ++last_subscription_);
      if (is_new && connected()) subscribe(entry->first, entry->second);
    } else if (const auto entry = subscriptions_.extract(subject); entry && connected()) {
      connection_->write(fmt::format("UNSUB {}\r\n", entry.mapped()));
    }
  }

 private:
  struct Choice {
    NatsServer server;
    /// Each refusal moves on to the other reading of the login.
    std::size_t refusals = 0;
    std::string last_complaint;
    std::chrono::steady_clock::time_point complained;
    /// One that takes too long is kept for the next turn, so slow DNS works and no threads pile up.
    std::future<net::FoundAddresses> lookup;
  };

  void connect() {
    Choice& choice = choices_[chosen_];
    try {
      if (!choice.lookup.valid())
        choice.lookup = net::look_up(choice.server.host, choice.server.port);
    } catch (const std::system_error& error) {
      return give_up(error.what());
    }
    await_lookup(most_lookup_polls);
  }

  void await_lookup(int polls_left) {
    std::future<net::FoundAddresses>& lookup = choices_[chosen_].lookup;
    if (lookup.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      if (polls_left == 0) return give_up("the lookup of its name timed out");
      return after(between_lookup_polls, [this, polls_left] { await_lookup(polls_left - 1); });
    }
    const net::FoundAddresses found = lookup.get();
    if (found.addresses.empty()) return give_up(found.error.message());
    addresses_.assign(found.addresses.begin(), found.addresses.end());
    causes_.clear();
    dial();
  }

  void dial() {
    const Choice& choice = choices_[chosen_];
    const std::vector<NatsLogin>& logins = choice.server.logins;
    Events& events = *this;
    connection_ = std::make_shared<NatsConnection>(io_, choice.server,
                                                   logins[choice.refusals % logins.size()], events);
    connection_->open(addresses_.front());
  }

  void subscribe(const std::string& subject, std::uint64_t number) {
    connection_->write(fmt::format("SUB {} {}\r\n", subject, number));
  }

  /// Made only if it is needed, since reading the system's certificates is slow.
  net::asio::ssl::context& tls_context() override {
    if (!tls_) {
      tls_ = std::make_unique<net::asio::ssl::context>(net::asio::ssl::context::tls_client);
      SSL_CTX_set_min_proto_version(tls_->native_handle(), TLS1_2_VERSION);
      tls_->set_verify_mode(net::asio::ssl::verify_peer);
      tls_->set_default_verify_paths();
    }
    return *tls_;
  }

  void logged_in() override {
    for (const auto& [subject, number] : subscriptions_) subscribe(subject, number);
    for (Choice& choice : choices_) choice.last_complaint.clear();
    in_use_ = true;
    log_at(LogLevel::info, "the bus is connected, at {}", choices_[chosen_].server.address());
  }

  void message(std::string_view subject, std::string_view payload) override {
    if (!subscriptions_.contains(subject)) return;
    if (const std::optional<std::string> whole = parts_.join(payload)) heard_(*whole);
  }

  void ended(const std::string& cause, bool login_refused) override {
    Choice& choice = choices_[chosen_];
    if (std::exchange(in_use_, false)) {
      log_at(LogLevel::warn,
             "the bus is lost, so other nodes' games are out of reach and clocks are stopped: {}",
             cause);
      return move_on();
    }
    if (login_refused && ++choice.refusals % choice.server.logins.size() != 0) return dial();
    causes_.insert(cause);
    addresses_.pop_front();
    addresses_.empty() ? give_up(fmt::format("{}", fmt::join(causes_, "; "))) : dial();
  }

  void give_up(const std::string& cause) {
    complain(choices_[chosen_], cause);
    move_on();
  }

  void move_on() {
    chosen_ = (chosen_ + 1) % choices_.size();
    after(between_connects, [this] { connect(); });
  }

  void after(std::chrono::milliseconds delay, std::function<void()> step) {
    timer_.expires_after(delay);
    timer_.async_wait([step = std::move(step)](net::Error error) {
      if (!error) step();
    });
  }

  static void complain(Choice& choice, const std::string& cause) {
    const auto now = std::chrono::steady_clock::now();
    if (cause == choice.last_complaint && now < choice.complained + between_complaints) return;
    choice.last_complaint = cause;
    choice.complained = now;
    log_at(LogLevel::err,
           "cannot reach the bus at {}: {}. This node is not ready, and keeps trying; check --bus",
           choice.server.address(), cause);
  }

  net::asio::io_context& io_;
  const std::function<void(std::string_view)> heard_;
  std::vector<Choice> choices_;
  std::size_t chosen_ = 0;
  /// Those of the chosen server that have not failed in this turn, and why the others did.
  std::deque<net::asio::ip::tcp::endpoint> addresses_;
  std::set<std::string> causes_;
  std::unique_ptr<net::asio::ssl::context> tls_;
  net::Timer timer_{io_};
  /// The latest attempt, which may be over.
  std::shared_ptr<NatsConnection> connection_;
  bool in_use_ = false;
  MessageParts parts_{random_number()};
  std::map<std::string, std::uint64_t, std::less<>> subscriptions_;
  std::uint64_t last_subscription_ = 0;
};

}  // namespace

std::unique_ptr<Bus> open_nats_bus(net::asio::io_context& io, const std::vector<std::string>& urls,
                                   std::function<void(std::string_view)> heard) {
  return std::make_unique<NatsBus>(io, urls, std::move(heard));
}

}  // namespace gridhall::host
