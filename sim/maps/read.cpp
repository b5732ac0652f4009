// Reads plain-text and Moving AI maps.
#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/text.hpp"
#include "sim/maps/lines.hpp"
#include "sim/maps/map.hpp"

namespace evochart::sim {
namespace {

struct Alphabet {
  std::string_view characters;
  /// What each of `characters` stands for.
  std::string_view tiles;
  std::string_view help;
};

constexpr Alphabet plain_alphabet{
    "#.BA$", "#.BA$",
    "use '#' for wall, '.' for floor, and 'B', 'A' or '$' to mark where Bob, Ann or a coin starts"};
constexpr Alphabet moving_ai_alphabet{
    ".GS@OTW", "...####",
    "a Moving AI map has '.', 'G' or 'S' for floor and '@', 'O', 'T' or 'W' for wall"};

// The whole UTF-8 character that `text` starts with, as a message should show it.
std::string first_character(std::string_view text) {
  if (text[0] == ' ') return "a space";
  if (text[0] == '\t') return "a tab";
  if (text.starts_with("\u00a0")) return "a no-break space";
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) ++size;
  return fmt::format("'{}'", text.substr(0, size));
}

class MapReader {
 public:
  MapReader(std::string_view text, const std::string& file) : lines_(text), file_(file) {}

  Map read() && {
    const std::optional<TextLine> first = lines_.next();
    if (!first) {
      throw InputError({file_, 1}, "the map is empty; draw it with '#' for wall and '.' for floor");
    }
    const std::string word = hsm::lower_case(first_word(*first));
    const bool has_header = word == "type" || word == "height" || word == "width";
    return has_header ? read_moving_ai(*first) : read_plain(*first);
  }

 private:
  struct Size {
    std::uint64_t value = 0;
    int line = 0;
  };

  static std::string_view first_word(const TextLine& line) {
    return line.text.substr(0, line.text.find_first_of(hsm::blanks));
  }

  [[noreturn]] void refuse(int line, std::string message) const {
    throw InputError({file_, line}, std::move(message));
  }

  // The rest of the file, from `row` on.
  std::vector<TextLine> read_rows(std::optional<TextLine> row, const Alphabet& alphabet) {
    std::vector<TextLine> rows;
    for (; row; row = lines_.next()) {
      if (const std::size_t bad = row->text.find_first_not_of(alphabet.characters);
          bad != std::string_view::npos) {
        throw InputError({file_, row->number, row->column + static_cast<int>(bad)},
                         fmt::format("{} is not a map character; {}",
                                     first_character(row->text.substr(bad)), alphabet.help));
      }
      if (!rows.empty() && row->number != rows.back().number + 1) {
        refuse(rows.back().number + 1, "a blank line splits the map; remove it");
      }
      rows.push_back(*row);
      require_map_within_limit(row->text.size(), rows.size(), {file_, row->number});
    }
    return rows;
  }

  Map assemble(std::span<const TextLine> rows, std::size_t width, std::string_view width_source,
               const Alphabet& alphabet) const {
    Map map{.width = static_cast<int>(width),
            .height = static_cast<int>(rows.size()),
            .origin = Location{file_, rows.front().number, rows.front().column}};
    for (const TextLine& row : rows) {
      if (row.text.size() != width) {
        refuse(row.number, fmt::format("this row has {} cells, but {} {}; make every row as wide",
                                       row.text.size(), width_source, width));
      }
      for (const char c : row.text) {
        map.tiles.push_back(static_cast<Tile>(alphabet.tiles[alphabet.characters.find(c)]));
      }
    }
    return map;
  }

  Map read_plain(const TextLine& first) {
    const std::vector<TextLine> rows = read_rows(first, plain_alphabet);
    // The commonest width is taken as meant, so that a slip in the first row is blamed on it.
    std::map<std::size_t, int> rows_by_width;
    for (const TextLine& row : rows) ++rows_by_width[row.text.size()];
    std::size_t width = first.text.size();
    for (const auto& [other, count] : rows_by_width) {
      if (count > rows_by_width.at(width)) width = other;
    }
    return assemble(rows, width, "others have", plain_alphabet);
  }

  Size read_size(std::string_view key, std::string_view value) const {
    const std::uint64_t size = hsm::parse_number<std::uint64_t>(value).value_or(0);
    if (size == 0) {
      refuse(lines_.line(), fmt::format("the {} must be a whole number from 1 to {}, not '{:.40}'",
                                        key, max_map_cells, value));
    }
    return {size, lines_.line()};
  }

  // Reads up to the line "map", and returns the width and the height.
  std::pair<Size, Size> read_header(std::optional<TextLine> line) {
    Size width;
    Size height;
    for (; line && hsm::lower_case(line->text) != "map"; line = lines_.next()) {
      const std::string key = hsm::lower_case(first_word(*line));
      const std::string_view value = hsm::trimmed(line->text.substr(key.size()));
      if (key == "width" || key == "height") {
        Size& size = key == "width" ? width : height;
        if (size.line != 0) {
          refuse(lines_.line(), fmt::format("the {} is given twice; remove one", key));
        }
        size = read_size(key, value);
      } else if (key != "type") {
        refuse(lines_.line(),
               "expected 'height N', 'width N', or the line 'map' that ends the header");
      } else if (hsm::lower_case(value) != "octile") {
        refuse(lines_.line(),
               fmt::format("only 'type octile' maps can be read, not '{:.40}'", value));
      }
    }
    if (!line) {
      refuse(lines_.line(), "the file ends in its header; add the line 'map', then the rows");
    }
    if (width.line == 0 || height.line == 0) {
      refuse(lines_.line(), "the header needs both 'height N' and 'width N' before the line 'map'");
    }
    require_map_within_limit(width.value, height.value, {file_, std::max(width.line, height.line)});
    return {width, height};
  }

  Map read_moving_ai(const TextLine& first) {
    const auto [width, height] = read_header(first);
    const std::vector<TextLine> rows = read_rows(lines_.next(), moving_ai_alphabet);
    if (rows.size() != height.value) {
      refuse(height.line, fmt::format("the height is given as {}, but {} rows follow; correct it "
                                      "or the rows",
                                      height.value, rows.size()));
    }
    return assemble(rows, width.value, fmt::format("line {} gives the width as", width.line),
                    moving_ai_alphabet);
  }

  LineReader lines_;
  const std::string& file_;
};

}  // namespace

Map read_map(std::string_view bytes, const std::string& file) {
  const std::string text = hsm::decode_text(bytes, file);
  return MapReader(text, file).read();
}

}  // namespace evochart::sim
