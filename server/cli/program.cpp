#include "server/cli/program.hpp"

#include <fmt/format.h>
#include <sodium.h>

#include <csignal>

#include "engine/words/default_words.hpp"
#include "server/cli/help_formatter.hpp"
#include "server/cli/options/subcommands.hpp"
#include "server/cli/terminal/output.hpp"
#include "server/cli/usage_message.hpp"
#include "server/client/interrupt.hpp"

namespace gridhall::cli {
namespace {

constexpr int usage_status = 2;

/// A subcommand's callback does its work, and fails by throwing: the message is printed as one
/// line, and a CLI::RuntimeError only gives the exit status.
void describe_program(CLI::App& app) {
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_version_flag("--version", "gridhall " GRIDHALL_VERSION);
  app.add_flag_callback(
      "--credits",
      [] {
        fmt::print("{}", default_words_notice());
        throw CLI::Success();
      },
      "Print the default word list's copyright notices and exit");
  app.require_subcommand(0, 1);

  add_serve(app);
  add_arena(app);
  add_submit(app);
  add_worker(app);
  add_moves(app);
  add_solve(app);
  add_replay(app);
  add_match(app);
  add_check_bot(app);
  add_check_rules(app);
  add_connect(app);
  add_tournament(app);
  add_words(app);
  add_analyze(app);
  add_schema(app);
  add_train(app);
  add_verify(app);
  add_backup(app);
  add_recover(app);
  add_migrate(app);
  add_admin(app);
  add_health(app);
  add_bench(app);
}

int run_subcommand(int argc, char** argv) {
  if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
  CLI::App app("A server for turn-based games, for people and bots.", "gridhall");
  describe_program(app);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A subcommand");
  } catch (const CLI::Success& success) {
    app.exit(success);
  } catch (const CLI::RuntimeError& reported) {
    return reported.get_exit_code();
  } catch (const CLI::ParseError& failure) {
    complain(usage_message(app, failure));
    return usage_status;
  }
  flush_output();
  return EXIT_SUCCESS;
}

}  // namespace

int run_program(int argc, char** argv) {
  try {
    return run_subcommand(argc, argv);
  } catch (const client::Interrupted&) {
    return 128 + SIGINT;
  } catch (const std::exception& failure) {
    complain(failure.what());
    return EXIT_FAILURE;
  }
}

}  // namespace gridhall::cli
