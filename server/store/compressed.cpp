#include "server/store/compressed.hpp"

#include <lz4.h>

#include <memory>

#include "server/store/store.hpp"

namespace gridhall {

Compressed Compressed::of(std::string_view full, std::string_view sample) {
  if (full.empty()) return {};
  if (full.size() > LZ4_MAX_INPUT_SIZE)
    throw StoreError("the changes are too large for one commit");
  const int size = static_cast<int>(full.size());
  const int most = LZ4_compressBound(size);
  const auto room = std::make_unique_for_overwrite<char[]>(most);
  const auto after_sample = [&] {
    LZ4_stream_t stream;
    LZ4_initStream(&stream, sizeof stream);
    LZ4_loadDict(&stream, sample.data(), static_cast<int>(sample.size()));
    return LZ4_compress_fast_continue(&stream, full.data(), room.get(), size, most, 1);
  };
  const int used =
      sample.empty() ? LZ4_compress_default(full.data(), room.get(), size, most) : after_sample();
  return {std::string(room.get(), used), full.size()};
}

std::string Compressed::expanded(std::string_view sample) const {
  if (full_size == 0) return bytes;
  std::string full(std::min<std::size_t>(full_size, LZ4_MAX_INPUT_SIZE), '\0');
  const int size = static_cast<int>(full.size());
  if (LZ4_decompress_safe_usingDict(bytes.data(), full.data(), static_cast<int>(bytes.size()), size,
                                    sample.data(), static_cast<int>(sample.size())) != size) {
    throw StoreError("it is damaged: a compressed part cannot be read");
  }
  return full;
}

}  // namespace gridhall
