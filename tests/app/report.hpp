// Reads the documents in a report, with none of the code that wrote them.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

namespace evochart::app {

using Document = nlohmann::json;

inline Document unpacked(std::string_view base64) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<Bytef> packed;
  std::size_t waiting = 0;
  int bits = 0;
  for (const char digit : base64.substr(0, base64.find('='))) {
    waiting = waiting << 6 | digits.find(digit);
    bits += 6;
    if (bits >= 8) packed.push_back(static_cast<Bytef>(waiting >> (bits -= 8)));
  }
  // A gzip file ends with its content's size, low byte first.
  std::size_t size = 0;
  for (std::size_t back = 1; back <= 4; ++back) size = size << 8 | packed.at(packed.size() - back);
  std::vector<Bytef> text(size);
  z_stream stream{.next_in = packed.data(),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = text.data(),
                  .avail_out = static_cast<uInt>(size)};
  inflateInit2(&stream, MAX_WBITS + 16);
  EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
  inflateEnd(&stream);
  return Document::parse(std::string(text.begin(), text.end()));
}

/// Fills in the runs of an abridged list.
inline Document restored(const Document& list, const Document& earlier) {
  Document whole = Document::array();
  for (const Document& item : list) {
    if (!item.is_array() || item.size() != 2) {
      whole.push_back(item);
      continue;
    }
    for (std::size_t at = 0; at < item[1]; ++at) {
      whole.push_back(earlier.at(item[0].get<std::size_t>() + at));
    }
  }
  return whole;
}

struct Report {
  std::string html;

  static std::string opening(const std::string& path) {
    return R"(<script type="application/gzip" data-path=")" + path + "\">";
  }
  bool has(const std::string& path) const { return html.find(opening(path)) != std::string::npos; }
  Document at(const std::string& path) const {
    if (!has(path)) throw std::runtime_error("the report lacks " + path);
    const std::size_t first = html.find(opening(path)) + opening(path).size();
    return unpacked(std::string_view(html).substr(first, html.find('<', first) - first));
  }
  /// A page of best charts, with each chart whole.
  Document bests_at(const std::string& path) const {
    Document bests = at(path);
    for (const char* form : {"/chart", "/simplified/chart"}) {
      Document last;
      for (Document& best : bests) {
        Document& chart = best.at(Document::json_pointer(form));
        for (const auto& [key, list] : chart.items()) list = last[key] = restored(list, last[key]);
        std::string text;
        for (const Document& line : chart["text"]) text += line.get<std::string>();
        chart["text"] = text;
      }
    }
    return bests;
  }
  Document run() const { return at("index")["runs"][0]; }
};

}  // namespace evochart::app
