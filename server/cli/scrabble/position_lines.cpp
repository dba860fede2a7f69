#include "server/cli/scrabble/position_lines.hpp"

#include <fmt/format.h>

#include "engine/refusal.hpp"
#include "server/cli/terminal/output.hpp"

namespace gridhall::cli {
namespace {

void report_bad_position(const Refusal& refusal, int line, bool json) {
  complain(fmt::format("line {}: {}", line, refusal.what()));
  // A reader that pairs answers with positions stays in step.
  if (json) {
    print_json(
        {{"line", line}, {"error", {{"code", refusal.code().name}, {"message", refusal.what()}}}});
  }
}

}  // namespace

void answer_positions(InputLines& lines, const LibraryOptions& options,
                      const PositionChoice& choice, bool json,
                      const std::function<void(const scrabble::Cgp&, int line)>& answer) {
  const scrabble::Library library = options.load();
  scrabble::Settings settings = choice.settings;
  const std::optional<int> only_line = choice.only_line;
  // Other programs name their lexicon in every position, and --words says which file that is.
  if (options.has_only_own_words()) settings.lexicon = scrabble::Library::default_lexicon;

  bool all_answered = true;
  bool any_chosen = false;
  while (const std::optional<std::string> line = lines.next()) {
    if (only_line.value_or(lines.number()) != lines.number()) continue;
    any_chosen = true;
    try {
      answer(read_cgp(*line, library, settings), lines.number());
    } catch (const Refusal& refusal) {
      report_bad_position(refusal, lines.number(), json);
      all_answered = false;
    }
    // Another program may be waiting for this answer before it sends the next position.
    flush_output();
  }
  if (only_line && !any_chosen)
    throw std::runtime_error(fmt::format("there is no position on line {}", *only_line));
  if (!all_answered) throw CLI::RuntimeError(EXIT_FAILURE);
}

}  // namespace gridhall::cli
