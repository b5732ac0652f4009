#include "sim/maps/tiled/cells.hpp"

#include <limits>
#include <new>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "hsm/ascii.hpp"

namespace evochart::sim::tiled {
namespace {

using Bytes = std::vector<unsigned char>;
using Gids = std::vector<std::uint32_t>;

class CellReader {
 public:
  CellReader(const Markup& markup, pugi::xml_node holder, std::size_t count)
      : markup_(markup), holder_(holder), count_(count) {}

  Gids read(std::string_view encoding, std::string_view compression) const {
    if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
      fail(fmt::format("the encoding '{:.40}' is unknown; Tiled's are csv and base64", encoding));
    }
    Gids gids = encoding.empty()    ? from_elements()
                : encoding == "csv" ? from_csv()
                                    : from_bytes(inflated(from_base64(), compression));
    if (gids.size() != count_) fail_count(std::to_string(gids.size()));
    return gids;
  }

 private:
  [[noreturn]] void fail(std::string_view message) const { markup_.fail(holder_, message); }
  [[noreturn]] void fail_count(std::string_view found) const {
    fail(fmt::format("the width and height call for {} tiles, but the data has {}", count_, found));
  }

  Gids from_elements() const {
    Gids gids;
    for (const pugi::xml_node tile : holder_.children("tile")) {
      gids.push_back(tile.attribute("gid").empty()
                         ? 0
                         : static_cast<std::uint32_t>(markup_.whole(
                               tile, "gid", 0, std::numeric_limits<std::uint32_t>::max())));
    }
    return gids;
  }

  Gids from_csv() const {
    constexpr std::string_view between = ", \t\r\n";
    Gids gids;
    std::string_view text = holder_.text().get();
    for (std::size_t at = 0; (at = text.find_first_not_of(between)) != std::string_view::npos;) {
      if (gids.size() == count_) fail_count("more");
      text.remove_prefix(at);
      const std::string_view word = text.substr(0, text.find_first_of(between));
      const auto gid = hsm::parse_number<std::uint32_t>(word);
      if (!gid) fail(fmt::format("'{:.40}' is not a tile id", word));
      gids.push_back(*gid);
      text.remove_prefix(word.size());
    }
    return gids;
  }

  Bytes from_base64() const {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    std::uint32_t held = 0;
    int bits = 0;
    for (const char c : std::string_view(holder_.text().get())) {
      if (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '=') continue;
      const std::size_t digit = digits.find(c);
      if (digit == std::string_view::npos) fail("the data is not valid base64");
      held = held << 6U | static_cast<std::uint32_t>(digit);
      bits += 6;
      if (bits < 8) continue;
      bits -= 8;
      bytes.push_back(static_cast<unsigned char>(held >> bits));
    }
    return bytes;
  }

  Bytes inflated(Bytes packed, std::string_view compression) const {
    if (compression.empty()) return packed;
    // The spare byte shows when there is too much.
    Bytes bytes(4 * count_ + 1);
    bool whole = false;
    if (compression == "zstd") {
      const std::size_t size =
          ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
      whole = ZSTD_isError(size) == 0;
      if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) bytes.resize(whole ? size : 0);
    } else if (compression == "zlib" || compression == "gzip") {
      constexpr int either_header = 32;
      z_stream stream{.next_in = packed.data(),
                      .avail_in = static_cast<uInt>(packed.size()),
                      .next_out = bytes.data(),
                      .avail_out = static_cast<uInt>(bytes.size())};
      if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
      whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
      bytes.resize(stream.total_out);
      inflateEnd(&stream);
    } else {
      fail(fmt::format("the compression '{:.40}' is unknown; Tiled's are zlib, gzip and zstd",
                       compression));
    }
    if (bytes.size() > 4 * count_) fail_count("more");
    if (!whole) fail(fmt::format("the {} data is damaged or cut short", compression));
    return bytes;
  }

  Gids from_bytes(const Bytes& bytes) const {
    if (bytes.size() % 4 != 0) fail("the data ends inside a tile id");
    Gids gids(bytes.size() / 4);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      gids[at / 4] |= std::uint32_t{bytes[at]} << (8 * (at % 4));
    }
    return gids;
  }

  const Markup& markup_;
  pugi::xml_node holder_;
  std::size_t count_;
};

}  // namespace

std::vector<std::uint32_t> read_cells(const Markup& markup, pugi::xml_node data,
                                      pugi::xml_node holder, std::size_t count) {
  return CellReader(markup, holder, count)
      .read(data.attribute("encoding").value(), data.attribute("compression").value());
}

}  // namespace evochart::sim::tiled
