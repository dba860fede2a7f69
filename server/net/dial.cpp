#include "server/net/dial.hpp"

#include <fmt/format.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "server/net/asio.hpp"
#include "server/net/proxy_header.hpp"

namespace gridhall::net {
namespace {

using client::Disconnected;

constexpr std::chrono::seconds time_to_connect{10};
constexpr std::size_t longest_message = std::size_t{64} << 20;

class DialledChannel final : public client::Channel {
 public:
  explicit DialledChannel(const Destination& to) : encrypted_(to.tls) {
    Socket& socket = stream_.next_layer();
    const auto found = asio::ip::tcp::resolver(io_).resolve(to.host, to.port);
    complete([&](const auto& done) { asio::async_connect(socket, found, done); });
    socket.set_option(asio::ip::tcp::no_delay(true));
    if (to.proxies.includes(socket.local_endpoint().address().to_string()))
      asio::write(socket, asio::buffer(own_proxy_header));
    if (encrypted_) shake_hands(to);
  }

  void send(const std::string& line) override {
    sending_ = line + '\n';
    with_stream([&](auto& stream) {
      complete([&](const auto& done) { asio::async_write(stream, asio::buffer(sending_), done); });
    });
  }

  std::optional<std::string> receive(Duration patience) override {
    if (!read_) {
      read_ = std::make_shared<Outcome>();
      with_stream([&](auto& stream) {
        asio::async_read_until(stream, asio::dynamic_buffer(input_, longest_message), '\n',
                               Finisher{read_});
      });
    }
    if (!await(*read_, patience)) return std::nullopt;
    read_.reset();
    std::string line = input_.substr(0, input_.find('\n'));
    input_.erase(0, line.size() + 1);
    return line;
  }

 private:
  /// Empty until an operation has finished.
  using Outcome = std::optional<Error>;

  struct Finisher {
    std::shared_ptr<Outcome> outcome;
    template <typename... Results>
    void operator()(Error error, const Results&... /*results*/) const {
      *outcome = error;
    }
  };

  void shake_hands(const Destination& to) {
    to.trusted.empty() ? tls_.set_default_verify_paths() : tls_.load_verify_file(to.trusted);
    if (!to.any_certificate && to.pinned.empty()) {
      stream_.set_verify_mode(asio::ssl::verify_peer);
      stream_.set_verify_callback(asio::ssl::host_name_verification(to.host));
    }
    SSL_set_tlsext_host_name(stream_.native_handle(), to.host.c_str());
    complete(
        [&](const auto& done) { stream_.async_handshake(asio::ssl::stream_base::client, done); });
    if (!to.any_certificate && !to.pinned.empty()) check_shows(to.pinned);
  }

  void check_shows(const std::string& certificate_file) {
    asio::ssl::context holder(asio::ssl::context::tls_server);
    Error error;
    holder.use_certificate_chain_file(certificate_file, error);
    if (error) throw Disconnected("cannot read the certificate " + certificate_file);
    const X509* shown = SSL_get0_peer_certificate(stream_.native_handle());
    if (shown != nullptr && X509_cmp(shown, SSL_CTX_get0_certificate(holder.native_handle())) == 0)
      return;
    throw Disconnected(
        fmt::format("its certificate is not the one in {}; if that is new, send the server SIGHUP",
                    certificate_file));
  }

  template <typename Use>
  void with_stream(Use use) {
    encrypted_ ? use(stream_) : use(stream_.next_layer());
  }

  template <typename Begin>
  void complete(Begin begin) {
    const auto outcome = std::make_shared<Outcome>();
    begin(Finisher{outcome});
    if (!await(*outcome, time_to_connect)) throw Disconnected("it does not answer");
  }

  bool await(const Outcome& outcome, Duration patience) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    io_.restart();
    io_.poll();
    while (!outcome && io_.run_one_until(deadline) != 0) {
    }
    if (outcome && *outcome)
      throw Disconnected(*outcome == asio::error::eof ? "it closed the connection"
                                                      : outcome->message());
    return outcome.has_value();
  }

  bool encrypted_;
  std::string input_;
  std::string sending_;
  asio::io_context io_{1};
  asio::ssl::context tls_{asio::ssl::context::tls_client};
  asio::ssl::stream<Socket> stream_{io_, tls_};
  std::shared_ptr<Outcome> read_;
};

}  // namespace

std::unique_ptr<client::Channel> dial(const Destination& destination) {
  const auto failure = [&](const std::string& cause) {
    return Disconnected(
        fmt::format("cannot connect to {}:{}: {}", destination.host, destination.port, cause));
  };
  try {
    return std::make_unique<DialledChannel>(destination);
  } catch (const boost::system::system_error& error) {
    throw failure(error.code().message());
  } catch (const Disconnected& error) {
    throw failure(error.what());
  }
}

}  // namespace gridhall::net
