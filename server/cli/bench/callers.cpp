#include "server/cli/bench/callers.hpp"

#include "protocol/game/bot_choice.hpp"

#include <fmt/format.h>

#include <charconv>
#include <random>

namespace gridhall::bench {
namespace {

using namespace std::chrono_literals;

// Parsing every line whole would take longer than the server takes to write it.

std::string_view after_label(std::string_view line, std::string_view label) {
  const std::size_t at = line.find(label);
  if (at == std::string_view::npos)
    throw std::runtime_error(fmt::format("{} is missing from {:.300}", label, line));
  return line.substr(at + label.size());
}

std::int64_t number_after(std::string_view line, std::string_view label) {
  const std::string_view rest = after_label(line, label);
  std::int64_t number = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), number);
  return number;
}

std::string text_after(std::string_view line, std::string_view label) {
  const std::string_view rest = after_label(line, label);
  return std::string(rest.substr(0, rest.find('"')));
}

void expect_number(std::string_view line, std::string_view label, std::int64_t wanted) {
  if (number_after(line, label) != wanted)
    throw std::runtime_error(fmt::format("{}{} was due, not {:.300}", label, wanted, line));
}

/// Checks that events come with no gap.
class Follower : public Caller {
 public:
  void on_event(std::string_view line) override {
    if (!line.starts_with(R"({"event":"welcome")")) expect_number(line, R"("seq":)", ++seq_);
  }

 protected:
  std::int64_t seq_ = 0;
};

class GridPlayer final : public Follower {
 public:
  GridPlayer(const GridWork& work, std::string* session)
      : work_(work),
        session_(session),
        to_fill_(work.full ? std::int64_t{work.size - 2} * (work.size - 2) - 3 : 0) {}

  void begin() override {
    send(fmt::format(
        R"({{"cmd":"create","game":"monsters","options":{{"height":{0},"width":{0}}}}})",
        work_.size));
    send(R"({"cmd":"place","name":"Adam","y":1,"x":1})");
    send(chosen[0]);
    send(chosen[1]);
  }

  void on_reply(std::string_view line) override {
    if (!playing_) return go_on_setting_up(line);
    if (answered_ % 3 == 2) {
      expect_number(line, R"("score":)", (answered_ + 1) / 3 * 2);
    } else {
      after_label(line, answered_ % 3 == 0 ? R"("name":"Eve")" : R"("name":"Seth")");
    }
    ++answered_;
    send_moves();
  }

 private:
  static constexpr std::string_view attack = R"({"cmd":"attack","name":"Adam"})";
  static constexpr std::array<std::string_view, 3> chosen{
      R"({"cmd":"place","name":"Eve","y":1,"x":2})", R"({"cmd":"place","name":"Seth","y":2,"x":1})",
      attack};
  static constexpr std::array<std::string_view, 3> at_random{
      R"({"cmd":"place","name":"Eve"})", R"({"cmd":"place","name":"Seth"})", attack};

  void go_on_setting_up(std::string_view line) {
    if (session_ != nullptr) *std::exchange(session_, nullptr) = text_after(line, R"("session":")");
    for (; to_fill_ > 0 && in_flight() < 256; --to_fill_) send(R"({"cmd":"place"})");
    if (in_flight() > 0) return;
    playing_ = true;
    report_ready();
    send_moves();
  }

  void send_moves() {
    while (in_flight() < static_cast<std::size_t>(work_.in_flight))
      send((work_.full ? at_random : chosen)[sent_++ % 3]);
  }

  GridWork work_;
  std::string* session_;
  std::int64_t to_fill_;
  bool playing_ = false;
  // The set-up has placed the first two.
  std::int64_t sent_ = 2;
  std::int64_t answered_ = 2;
};

class Watcher final : public Follower {
 public:
  explicit Watcher(std::string session) : session_(std::move(session)) {}

  void begin() override { send(fmt::format(R"({{"cmd":"watch","session":"{}"}})", session_)); }

  void on_reply(std::string_view line) override {
    seq_ = number_after(line, R"("seq":)");
    report_ready();
  }

 private:
  std::string session_;
};

class ScrabblePlayer final : public Follower {
 public:
  ScrabblePlayer(const GameType& scrabble, std::string_view bot, Clock::duration delay)
      : scrabble_(scrabble),
        create_(
            fmt::format(R"({{"cmd":"create","game":"scrabble","seats":["me","bot:{}"]}})", bot)),
        next_(Clock::now() + delay) {}

  void begin() override { set_alarm(next_); }

  // It thinks now and not on its turn, when a burst of replies would be timed behind its thinking.
  void on_alarm() override {
    send(position_.empty() ? create_ : best_move());
    // A second that was missed shows as a lower rate, and is not made up for.
    while (next_ <= Clock::now()) next_ += 1s;
  }

  void on_reply(std::string_view /*line*/) override {
    if (!std::exchange(started_, true)) report_ready();
  }

  void on_event(std::string_view line) override {
    if (line.starts_with(R"({"event":"turn")")) {
      position_ = text_after(line, R"("cgp":")");
      turn_ = number_after(line, R"("turn":)");
      return set_alarm(next_);
    }
    Follower::on_event(line);
    if (!line.starts_with(R"({"event":"ended")")) return;
    seq_ = 0;
    position_.clear();
    set_alarm(next_);
  }

 private:
  std::string best_move() const {
    Request move = Pace().run(
        scrabble_.create({{"position", position_}}, 2, Seed())->think("equity", Seed(), false));
    move.fields["cmd"] = move.command;
    move.fields["turn"] = turn_;
    return to_line(move.fields);
  }

  const GameType& scrabble_;
  std::string create_;
  Clock::time_point next_;
  /// Empty between games.
  std::string position_;
  std::int64_t turn_ = 0;
  bool started_ = false;
};

class Connect4Player final : public Follower {
 public:
  /// The one who has a `guest` creates their games.
  explicit Connect4Player(Connect4Player* guest = nullptr) : guest_(guest) {}

  void begin() override {
    report_ready();
    create();
  }

  void on_alarm() override { send(fmt::format(R"({{"cmd":"join","session":"{}"}})", invited_to_)); }

  void on_reply(std::string_view line) override {
    if (line.find(R"("move":")") != std::string_view::npos) return count_move();
    seq_ = -1;
    if (guest_ == nullptr) return;
    guest_->invited_to_ = text_after(line, R"("session":")");
    guest_->set_alarm(Clock::now());
  }

  void on_event(std::string_view line) override {
    if (line.starts_with(R"({"event":"turn")")) {
      // Each is one digit, in quotes and with a comma or a bracket after it.
      const std::string_view moves = after_label(line, R"("moves":[)");
      const std::size_t count = (moves.find(']') + 1) / 4;
      return send(fmt::format(R"({{"cmd":"move","move":"{}"}})", moves[4 * (dice_() % count) + 1]));
    }
    if (seq_ < 0) seq_ = number_after(line, R"("seq":)") - 1;
    Follower::on_event(line);
    if (!line.starts_with(R"({"event":"ended")")) return;
    after_label(line, R"("reason":"finished")");
    create();
  }

 private:
  void create() {
    if (guest_ != nullptr) send(R"({"cmd":"create","game":"connect4","seats":["me","open"]})");
  }

  Connect4Player* guest_;
  std::string invited_to_;
  std::minstd_rand dice_{std::random_device()()};
};

class Connect4Idler final : public Follower {
 public:
  void begin() override {
    send(R"({"cmd":"create","game":"connect4","seats":["me","bot:random"]})");
    send(R"({"cmd":"move","move":"4"})");
  }

  void on_reply(std::string_view /*line*/) override {
    if (in_flight() == 0) report_ready();
  }

  void on_event(std::string_view line) override {
    if (!line.starts_with(R"({"event":"turn")")) Follower::on_event(line);
  }
};

class GridMaker final : public Caller {
 public:
  void begin() override {
    report_ready();
    on_alarm();
  }

  void on_alarm() override {
    send(
        R"({"cmd":"create","game":"monsters","options":{"mode":"turns","height":2048,"width":2048}})");
    send(R"({"cmd":"resign"})");
    set_alarm(Clock::now() + 50ms);
  }

  void on_reply(std::string_view /*line*/) override {}
  void on_event(std::string_view /*line*/) override {}
};

class RedisSetter final : public Caller {
 public:
  RedisSetter(int number, int in_flight)
      : Caller("+OK"),
        request_(fmt::format("*3\r\n$3\r\nSET\r\n$9\r\nkey:{:05}\r\n$3\r\nEve\r", number)),
        wanted_(in_flight) {}

  void begin() override {
    report_ready();
    on_reply({});
  }

  void on_reply(std::string_view /*line*/) override {
    while (in_flight() < wanted_) send(request_);
  }

  void on_event(std::string_view /*line*/) override {
    throw std::runtime_error("this is a Gridhall server, and the work redis is for one of Redis");
  }

 private:
  std::string request_;
  std::size_t wanted_;
};

}  // namespace

std::unique_ptr<Caller> grid_player(const GridWork& work, std::string* session) {
  return std::make_unique<GridPlayer>(work, session);
}

std::unique_ptr<Caller> watcher_of(const std::string& session) {
  return std::make_unique<Watcher>(session);
}

std::unique_ptr<Caller> scrabble_player(const GameType& scrabble, std::string_view bot,
                                        Clock::duration delay) {
  return std::make_unique<ScrabblePlayer>(scrabble, bot, delay);
}

std::array<std::unique_ptr<Caller>, 2> connect4_pair() {
  auto guest = std::make_unique<Connect4Player>();
  auto creator = std::make_unique<Connect4Player>(guest.get());
  return {std::move(guest), std::move(creator)};
}

std::unique_ptr<Caller> connect4_idler() { return std::make_unique<Connect4Idler>(); }

std::unique_ptr<Caller> grid_maker() { return std::make_unique<GridMaker>(); }

std::unique_ptr<Caller> redis_setter(int number, int in_flight) {
  return std::make_unique<RedisSetter>(number, in_flight);
}

}  // namespace gridhall::bench
