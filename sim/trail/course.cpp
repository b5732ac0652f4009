#include "sim/trail/course.hpp"

#include <fmt/format.h>

#include "hsm/formats/text.hpp"
#include "sim/maps/lines.hpp"

namespace evochart::sim::trail {
namespace {

// J. R. Koza, Genetic Programming, 1992.
Course santa_fe() {
  return {.width = 32,
          .height = 32,
          .food = {{1, 0},   {2, 0},   {3, 0},   {3, 1},   {3, 2},   {25, 2},  {26, 2},  {27, 2},
                   {3, 3},   {24, 3},  {29, 3},  {3, 4},   {24, 4},  {29, 4},  {3, 5},   {4, 5},
                   {5, 5},   {6, 5},   {8, 5},   {9, 5},   {10, 5},  {11, 5},  {12, 5},  {21, 5},
                   {22, 5},  {12, 6},  {29, 6},  {12, 7},  {20, 7},  {12, 8},  {20, 8},  {12, 9},
                   {20, 9},  {29, 9},  {20, 10}, {12, 11}, {12, 12}, {29, 12}, {12, 13}, {20, 13},
                   {12, 14}, {20, 14}, {26, 14}, {27, 14}, {28, 14}, {17, 15}, {23, 15}, {12, 17},
                   {12, 18}, {16, 18}, {24, 18}, {12, 19}, {16, 19}, {27, 19}, {12, 20}, {16, 20},
                   {12, 21}, {16, 21}, {12, 22}, {26, 22}, {12, 23}, {23, 23}, {3, 24},  {4, 24},
                   {7, 24},  {8, 24},  {9, 24},  {10, 24}, {11, 24}, {16, 24}, {1, 25},  {16, 25},
                   {1, 26},  {16, 26}, {1, 27},  {8, 27},  {9, 27},  {10, 27}, {11, 27}, {12, 27},
                   {13, 27}, {14, 27}, {1, 28},  {7, 28},  {7, 29},  {2, 30},  {3, 30},  {4, 30},
                   {5, 30}},
          .steps = 600};
}

// D. Jefferson and others, Evolution as a Theme in Artificial Life, 1991.
Course john_muir() {
  return {.width = 32,
          .height = 32,
          .food = {{1, 0},   {2, 0},   {3, 0},   {4, 0},   {5, 0},   {6, 0},   {7, 0},   {8, 0},
                   {9, 0},   {10, 0},  {10, 1},  {10, 2},  {10, 3},  {10, 4},  {15, 4},  {0, 5},
                   {1, 5},   {2, 5},   {3, 5},   {10, 5},  {25, 5},  {26, 5},  {27, 5},  {28, 5},
                   {29, 5},  {30, 5},  {31, 5},  {3, 6},   {10, 6},  {24, 6},  {3, 7},   {10, 7},
                   {14, 7},  {24, 7},  {3, 8},   {10, 8},  {12, 8},  {24, 8},  {3, 9},   {10, 9},
                   {24, 9},  {3, 10},  {4, 10},  {5, 10},  {6, 10},  {7, 10},  {8, 10},  {9, 10},
                   {10, 10}, {24, 10}, {11, 11}, {19, 11}, {20, 11}, {21, 11}, {22, 11}, {23, 11},
                   {14, 12}, {18, 12}, {18, 13}, {15, 14}, {18, 14}, {12, 15}, {18, 15}, {18, 16},
                   {11, 17}, {18, 17}, {8, 18},  {18, 20}, {7, 21},  {18, 21}, {5, 22},  {18, 22},
                   {18, 23}, {4, 24},  {18, 24}, {4, 25},  {18, 25}, {4, 26},  {4, 27},  {7, 27},
                   {8, 27},  {9, 27},  {10, 27}, {12, 27}, {13, 27}, {14, 27}, {15, 27}, {16, 27},
                   {17, 27}},
          .steps = 200};
}

void add_row(std::string_view row, const Location& where, Course& course,
             std::optional<Point>& start) {
  if (row.size() > longest_side || course.height == longest_side) {
    throw InputError(where, fmt::format("a trail may be at most {0} by {0} cells", longest_side));
  }
  const auto width = static_cast<int>(row.size());
  for (int x = 0; x < width; ++x) {
    const char cell = row[static_cast<std::size_t>(x)];
    const auto refuse = [&](std::string message) {
      throw InputError({where.file, where.line, where.column + x}, std::move(message));
    };
    if (cell == '#') {
      course.food.push_back({x, course.height});
    } else if (cell == 'S') {
      if (start) refuse("this is a second start; keep one 'S'");
      start = {x, course.height};
    } else if (cell != '.') {
      refuse("unknown cell; use '#' for food, '.' for none and 'S' for the start");
    }
  }
  if (course.height > 0 && width != course.width) {
    throw InputError(where, fmt::format("this row has {} cells and the first has {}; fill rows to "
                                        "one length with '.'",
                                        width, course.width));
  }
  course.width = width;
  ++course.height;
}

}  // namespace

std::optional<Course> published_course(std::string_view name) {
  if (name == "santa-fe") return santa_fe();
  if (name == "john-muir") return john_muir();
  return std::nullopt;
}

Course read_course(std::string_view bytes, const std::string& file) {
  const std::string text = hsm::decode_text(bytes, file);
  Course course;
  std::optional<Point> start;
  LineReader lines(text);
  int last = 0;  // the line of the row before
  while (const std::optional<TextLine> row = lines.next()) {
    if (last > 0 && row->number > last + 1) {
      throw InputError({file, last + 1},
                       "a blank line splits the trail; remove it or fill it with '.'");
    }
    add_row(row->text, {file, row->number, row->column}, course, start);
    last = row->number;
  }
  if (!start) throw InputError({file, 1}, "the trail has no start; mark one cell with 'S'");
  if (course.food.empty()) throw InputError({file, 1}, "the trail has no food; mark some with '#'");
  course.start = *start;
  return course;
}

}  // namespace evochart::sim::trail
