#include "app/view/embed.hpp"

#include <cstdint>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

namespace evochart::app {
namespace {

std::string gzipped(std::string_view bytes) {
  constexpr int gzip_window = MAX_WBITS + 16;
  constexpr int memory_level = 8;
  z_stream stream{};
  if (bytes.size() > std::numeric_limits<uInt>::max() / 2 ||
      deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::runtime_error("a document is too large to compress");
  }
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const int status = deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (status != Z_STREAM_END) throw std::runtime_error("cannot compress a document");
  return packed;
}

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  const auto byte_at = [&](std::size_t at) -> std::uint32_t {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
  };
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::uint32_t group = byte_at(at) << 16 | byte_at(at + 1) << 8 | byte_at(at + 2);
    *out++ = digits[group >> 18];
    *out++ = digits[group >> 12 & 63];
    if (at + 1 < bytes.size()) *out++ = digits[group >> 6 & 63];
    if (at + 2 < bytes.size()) *out++ = digits[group & 63];
  }
  return text;
}

}  // namespace

std::string embedded(std::string_view path, std::string_view document) {
  return fmt::format("<script type=\"application/gzip\" data-path=\"{}\">{}</script>\n", path,
                     in_base64(gzipped(document)));
}

std::string page_with(std::string_view page, std::string_view elements) {
  constexpr std::string_view marker = "<!--DOCUMENTS-->";
  const std::size_t at = page.find(marker);
  if (at == std::string_view::npos) throw std::logic_error("the page has no place for documents");
  std::string whole;
  whole.reserve(page.size() + elements.size());
  whole.append(page.substr(0, at)).append(elements).append(page.substr(at + marker.size()));
  return whole;
}

}  // namespace evochart::app
