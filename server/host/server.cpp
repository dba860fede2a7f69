#include "server/host/server.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "server/host/disk_watch.hpp"
#include "server/host/nats_bus.hpp"
#include "server/log.hpp"
#include "server/net/link.hpp"
#include "server/net/listener.hpp"
#include "server/net/poller.hpp"
#include "server/net/tls.hpp"
#include "server/web/gateway.hpp"

namespace gridhall::host {
namespace {

namespace asio = net::asio;
using std::chrono::steady_clock;

/// Well within the ten seconds that Docker allows.
constexpr std::chrono::seconds time_to_stop{3};

/// So that replies stay quick while workers keep every core busy. On Linux it affects one thread.
void give_way_to_other_threads() {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, gettid(), niceness);
}

/// Connects the core to the world: one thread for it and the sockets, one for the store, and a
/// pool for each lane of work.
class Server final : public Host, private net::Link::Events {
 public:
  Server(const Options& options, const Settings& settings, const Catalogue& catalogue, Store& store)
      : store_(store),
        store_blocks_(settings.durable),
        tls_(options.tls_certificate.empty()
                 ? std::nullopt
                 : std::optional(net::TlsIdentity(options.tls_certificate, options.tls_key))),
        gateway_(web::make_gateway(io_, options.http, site_, options.proxies, tls_.has_value(),
                                   std::bind_front(&Server::admit, this))),
        listener_(io_, options.bind, options.port, options.proxies_with_header("tcp"),
                  [this](net::Socket socket, std::string address) {
                    admit(opener(socket), std::move(address));
                  }),
        http_listener_(listen_for_http(options)),
        bot_pool_(settings.bot_threads),
        search_pool_(settings.bot_threads),
        question_pool_(settings.question_threads),
        bus_(options.bus.empty()
                 ? nullptr
                 : open_nats_bus(io_, options.bus,
                                 [this](std::string_view message) { core_.heard(message); })),
        core_(settings, catalogue, store, *this, Seed::unguessable(), bus_.get()) {
    signals_.async_wait([this](net::Error, int) { stop(); });
    await_hangup();
    add_service_routes();
    // Now, while a descriptor for it is sure to be free.
    net::Poller::of(io_);
  }

  Listening listening() const {
    return {listener_.endpoint().address().to_string(), listener_.endpoint().port(),
            http_listener_.endpoint().port()};
  }

  void run() { io_.run(); }

  Time now() override {
    return started_ + std::chrono::floor<Duration>(steady_clock::now() - started_steady_);
  }

  void wake_in(Duration delay) override {
    wake_timer_.expires_after(delay);
    wake_timer_.async_wait([this](net::Error error) {
      if (!error) core_.woke();
    });
  }

  void defer(std::function<void()> work) override { asio::post(io_, std::move(work)); }

  void read(ConnectionId id) override { links_.at(id)->read(); }
  void write(ConnectionId id, std::string_view bytes) override { links_.at(id)->write(bytes); }
  void close(ConnectionId id) override { links_.at(id)->close(); }
  void abort(ConnectionId id) override { links_.at(id)->abort(); }

  void use_store(std::function<void(Store&)> work, std::function<void()> done) override {
    if (!store_blocks_) {
      work(store_);
      return defer(std::move(done));
    }
    asio::post(store_thread_, [this, work = std::move(work), done = std::move(done)]() mutable {
      std::exchange(work, {})(store_);
      defer(std::move(done));
    });
  }

  void compute(Lane lane, std::function<void()> work, std::function<void(Duration)> done) override {
    asio::post(pool_for(lane),
               [this, lane, work = std::move(work), done = std::move(done)]() mutable {
                 if (lane != Lane::bots) give_way_to_other_threads();
                 const auto began = steady_clock::now();
                 std::exchange(work, {})();
                 const auto took = std::chrono::floor<Duration>(steady_clock::now() - began);
                 defer([done = std::move(done), took] { done(took); });
               });
  }

  void report(const std::string& message) override { log_at(LogLevel::warn, "{}", message); }

 private:
  void await_hangup() {
    hangups_.async_wait([this](net::Error error, int) {
      if (error) return;
      reload_certificate();
      await_hangup();
    });
  }

  void reload_certificate() {
    if (!tls_) return log_at(LogLevel::info, "SIGHUP: there is no TLS certificate to load again");
    try {
      tls_->reload();
      log_at(LogLevel::info, "loaded the TLS certificate, which expires {}", tls_->expiry());
    } catch (const std::runtime_error& error) {
      log_at(LogLevel::err, "{}; keeping the old certificate, which expires {}", error.what(),
             tls_->expiry());
    }
  }

  void add_service_routes() {
    site_.add("/healthz", [] { return web::Content{.body = "ok\n"}; });
    site_.add("/readyz", [this] {
      std::string_view trouble = disk_watch_.trouble();
      if (trouble.empty()) trouble = core_.trouble();
      if (trouble.empty()) return web::Content{.body = "ok\n"};
      return web::Content{.status = 503, .body = fmt::format("{}\n", trouble)};
    });
    site_.add("/metrics", [this] {
      return web::Content{.type = "text/plain; version=0.0.4; charset=utf-8",
                          .body = core_.metrics()};
    });
  }

  asio::thread_pool& pool_for(Lane lane) {
    if (lane == Lane::bulk) return bulk_pool_;
    if (lane == Lane::questions) return question_pool_;
    return lane == Lane::bots ? bot_pool_ : search_pool_;
  }

  net::Listener listen_for_http(const Options& options) {
    const auto accepted = [this](net::Socket socket, std::string address) {
      gateway_->admit(opener(socket), std::move(address));
    };
    const net::TrustedProxies proxies = options.proxies_with_header("http");
    try {
      return {io_, options.bind, options.http.port.value_or(web::usual_port), proxies, accepted};
    } catch (const std::runtime_error& error) {
      // A port that nobody asked for is no reason to stop a second server from starting.
      if (options.http.port) throw;
      log_at(LogLevel::warn, "{}; the page gets a free port, unless --http-port chooses one",
             error.what());
      return {io_, options.bind, 0, proxies, accepted};
    }
  }

  web::Gateway::Opener opener(net::Socket& socket) {
    return [this, &socket](std::uint64_t id, net::Link::Events& events) {
      return tls_ ? net::open_tls_link(id, std::move(socket), tls_->context(), events)
                  : net::open_plain_link(id, std::move(socket), events);
    };
  }

  void admit(const web::Gateway::Opener& open, std::string address) {
    const ConnectionId id = ++last_id_;
    log_at(LogLevel::debug, "connection {} from {}", id, address);
    links_[id] = open(id, *this);
    core_.opened(id, std::move(address));
  }

  void received(ConnectionId id, std::string_view bytes) override { core_.received(id, bytes); }
  void input_ended(ConnectionId id) override { core_.input_ended(id); }
  void wrote(ConnectionId id, std::size_t bytes) override { core_.wrote(id, bytes); }

  void closed(ConnectionId id) override {
    log_at(LogLevel::debug, "connection {} closed", id);
    core_.closed(id);
    links_.erase(id);
    if (stopping_ && links_.empty()) io_.stop();
  }

  void stop() {
    log_at(LogLevel::info, "stopping");
    stopping_ = true;
    listener_.stop();
    http_listener_.stop();
    gateway_->stop();
    core_.stop();
    stop_timer_.expires_after(links_.empty() ? std::chrono::seconds(0) : time_to_stop);
    stop_timer_.async_wait([this](net::Error) { io_.stop(); });
  }

  Store& store_;
  /// A store in memory is quicker to use than to hand to a thread.
  const bool store_blocks_;
  const Time started_ = std::chrono::floor<Duration>(std::chrono::system_clock::now());
  const steady_clock::time_point started_steady_ = steady_clock::now();

  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  asio::signal_set hangups_{io_, SIGHUP};
  // After `hangups_`, so that no renewal falls between the two.
  std::optional<net::TlsIdentity> tls_;
  net::Timer wake_timer_{io_};
  net::Timer stop_timer_{io_};
  DiskWatch disk_watch_{io_, *this};
  web::Site site_;
  std::unique_ptr<web::Gateway> gateway_;
  net::Listener listener_;
  net::Listener http_listener_;
  boost::unordered_flat_map<ConnectionId, std::shared_ptr<net::Link>> links_;
  ConnectionId last_id_ = 0;
  bool stopping_ = false;

  // Destroyed before `io_`, to which they post; each waits for the job that it is running.
  asio::thread_pool store_thread_{1};
  asio::thread_pool bot_pool_;
  asio::thread_pool search_pool_;
  asio::thread_pool question_pool_;
  asio::thread_pool bulk_pool_{1};

  std::unique_ptr<Bus> bus_;
  Core core_;
};

}  // namespace

void run_server(const Options& options, const Settings& settings, const Catalogue& catalogue,
                Store& store, const std::function<void(const Listening&)>& ready) {
  Server server(options, settings, catalogue, store);
  ready(server.listening());
  server.run();
}

}  // namespace gridhall::host
