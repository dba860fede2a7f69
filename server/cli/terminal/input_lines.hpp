#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace gridhall::cli {

/// The lines of the input that are not blank, as they arrive. LF, CRLF or CR ends a line.
class InputLines {
 public:
  /// Of a line longer than this, only the start is kept.
  static constexpr std::size_t longest = std::size_t{64} * 1024;

  /// Reads this file, or standard input for `-`.
  explicit InputLines(std::string path = "-");
  InputLines(const InputLines&) = delete;
  ~InputLines();

  /// Before any line is taken: the start of the input. It waits for no more than one line.
  std::string_view peek();
  /// In place of any lines: all of the input as it is.
  std::string whole(std::size_t max_mebibytes);

  std::optional<std::string> next();
  /// Of the line last returned, counted from 1.
  int number() const { return number_; }

 private:
  /// Appends what has arrived. False at the end of the input.
  bool read_more();
  int read_byte();
  std::string read_line();

  std::string path_;
  int descriptor_;
  std::string arrived_;
  std::size_t taken_ = 0;
  bool ended_ = false;
  int number_ = 0;
  int last_byte_ = 0;
};

}  // namespace gridhall::cli
