#include "server/client/child_process.hpp"

#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "engine/text.hpp"
#include "server/client/interrupt.hpp"
#include "server/client/keeper.hpp"

namespace gridhall::client {
namespace {

std::optional<int> read_number(const Descriptor& socket) {
  int number = 0;
  if (TEMP_FAILURE_RETRY(read(socket.get(), &number, sizeof number)) <= 0) return std::nullopt;
  return number;
}

/// Any of Gridhall's variables may be, but for those that name a game's equipment.
bool is_secret(std::string_view variable) {
  constexpr std::string_view prefix = "GRIDHALL_";
  const std::string_view name = variable.substr(0, variable.find('='));
  if (!name.starts_with(prefix)) return name == "PGPASSWORD";
  return std::ranges::count(split("WORDS LEXICON LEAVES TACTICS TILES BOARD RULES"),
                            name.substr(prefix.size())) == 0;
}

}  // namespace

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, Errors errors,
                           Secrets secrets) {
  const std::vector<char*> argv = c_strings(arguments);
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (secrets == Secrets::shared || !is_secret(*variable)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  const std::array<Descriptor, 3> streams = pipes_.take_far_ends();

  std::array<int, 2> line{-1, -1};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line.data()) == 0) keeper_ = fork();
  if (keeper_ == 0) {
    dup2(streams[0].get(), STDIN_FILENO);
    dup2(streams[1].get(), STDOUT_FILENO);
    if (errors == Errors::kept) dup2(streams[2].get(), STDERR_FILENO);
    keep_program(argv.data(), variables.data(), line[1]);
  }
  const int cause = keeper_ < 0 ? errno : EAGAIN;
  line_ = Descriptor(line[0]);
  Descriptor(line[1]).close();
  pid_ = read_number(line_).value_or(-1);
  if (pid_ >= 0) return;
  if (keeper_ > 0) dismiss_keeper();
  throw std::system_error(cause, std::generic_category(), "cannot start a program");
}

ChildProcess::~ChildProcess() { stop(Duration(500)); }

std::optional<Line> ChildProcess::read_line(std::chrono::steady_clock::time_point deadline) {
  while (true) {
    throw_if_interrupted();
    const auto left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now());
    if (left <= Duration(0)) return std::nullopt;
    if (std::optional<Line> line = pipes_.next_line(); line || pipes_.output_ended()) return line;
    pipes_.pump(std::min(left, longest_wait));
  }
}

std::optional<int> ChildProcess::stop(Duration patience) {
  if (keeper_ < 0) return std::nullopt;
  pipes_.close_input();
  for (const auto give_up = std::chrono::steady_clock::now() + patience;
       !has_exited() && std::chrono::steady_clock::now() < give_up;) {
    pipes_.pump(Duration(2));
    pipes_.discard_output();
  }
  const bool exited = has_exited();
  const int status = dismiss_keeper();
  pipes_.drain_errors();
  return exited ? std::optional(status) : std::nullopt;
}

int ChildProcess::dismiss_keeper() {
  shutdown(line_.get(), SHUT_WR);
  // If the keeper was killed, so was the program.
  const int status = read_number(line_).value_or(SIGKILL);
  waitpid(std::exchange(keeper_, -1), nullptr, 0);
  line_.close();
  return status;
}

bool ChildProcess::has_exited() const {
  siginfo_t info{};
  return waitid(P_PID, keeper_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

}  // namespace gridhall::client
