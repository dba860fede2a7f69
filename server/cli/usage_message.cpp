#include "server/cli/usage_message.hpp"

#include <fmt/format.h>

#include <optional>

#include "engine/text.hpp"

namespace gridhall::cli {
namespace {

/// The program, its subcommand, and that one's, as far as the line got.
using CommandPath = std::vector<const CLI::App*>;

/// The first flag that this command did not take, without any value, which may be a secret.
std::optional<std::string> unknown_flag(const CLI::App& command) {
  for (const std::string& word : command.remaining()) {
    if (word == "--") break;
    if (word.starts_with('-') && word.find_first_not_of("-.0123456789") != std::string::npos)
      return word.substr(0, word.find('='));
  }
  return std::nullopt;
}

/// Such a flag comes first: other faults, such as a missing argument, often only follow from it.
std::optional<std::string> flag_fault(const CommandPath& path) {
  for (auto command = path.begin(); command != path.end(); ++command) {
    const std::optional<std::string> flag = unknown_flag(**command);
    if (!flag) continue;
    // It may have been meant for a later word.
    std::vector<std::string> known;
    for (const CLI::App* owner : CommandPath(command, path.end())) {
      for (const CLI::Option* option : owner->get_options()) {
        for (const std::string& name : option->get_lnames()) {
          if ("--" + name == *flag)
            return fmt::format("the option {} goes after {}", *flag, owner->get_name());
          known.push_back("--" + name);
        }
      }
    }
    return fmt::format("there is no option {}; the nearest is {}", excerpt(*flag),
                       nearest(*flag, {known.begin(), known.end()}));
  }
  return std::nullopt;
}

std::optional<std::string> subcommand_fault(const CLI::App& command) {
  const std::vector<std::string> extras = command.remaining();
  std::vector<std::string_view> names;
  for (const CLI::App* known : command.get_subcommands({})) names.push_back(known->get_name());
  if (extras.empty() || names.empty()) return std::nullopt;
  return fmt::format("there is no subcommand {}; the nearest is {}", excerpt(extras.front()),
                     nearest(extras.front(), names));
}

/// The option of this command's that a failure names, if any.
const CLI::Option* option_named_in(std::string_view failure, const CLI::App& command) {
  const std::vector<std::string_view> words = split(failure, " :");
  for (const CLI::Option* option : command.get_options()) {
    if (std::ranges::count(words, option->get_name()) != 0) return option;
  }
  return nullptr;
}

std::string as_typed(const CLI::App& command) {
  const CLI::App* parent = command.get_parent();
  return (parent == nullptr ? "" : as_typed(*parent) + ' ') + command.get_name();
}

std::string with_help(std::string_view fault, const CLI::App& command, std::string_view note = "") {
  return fmt::format("{} ({}see {} --help)", fault, note, as_typed(command));
}

}  // namespace

std::string usage_message(const CLI::App& app, const CLI::ParseError& failure) {
  CommandPath path{&app};
  while (!path.back()->get_subcommands().empty())
    path.push_back(path.back()->get_subcommands().front());
  if (const auto fault = flag_fault(path)) return with_help(*fault, *path.back());
  if (const auto fault = subcommand_fault(*path.back())) return with_help(*fault, *path.back());
  for (const CLI::App* command : path) {
    const CLI::Option* option = option_named_in(failure.what(), *command);
    if (option == nullptr) continue;
    // Its value may have come from the environment.
    const std::string variable = option->get_envname();
    return with_help(failure.what(), *command,
                     std::getenv(variable.c_str()) != nullptr ? variable + " is set; " : "");
  }
  return with_help(failure.what(), *path.back());
}

}  // namespace gridhall::cli
