// What the tests of charts share: loading, tracing on both engines, and catching errors.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "hsm/analysis/trace.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::hsm {

inline void PrintTo(const Chart& chart, std::ostream* out) {
  *out << "\n" << write_notation(chart);
}

namespace support {

inline Chart shipped(const std::string& name) {
  const std::string path = "configs/charts/" + name + ".chart";
  return read_chart(read_file(path), path);
}

/// A chart with each construct that has to do with numbers.
inline constexpr const char* chart_with_numbers = R"(Grunt:
  - sense distance, health
  - number reach = 2.5 in 1..6
  - number pause = 1.5s in 0.5s..3s
  - tick 1/60s
  - when health < 0.3 >> Flee
  Chase:
    - do charge(speed = 0.8, range = reach)
    - when distance + 2 * health < reach / send roar after 0.25s >> Strike
  Strike:
    - after pause >> Chase
  Flee:
    - after 3 >> Chase
)";

inline std::string joined(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
  return text;
}

/// The trace, having checked that both engines give it.
inline std::vector<TraceEntry> play(const Chart& chart, const std::vector<std::string>& inputs,
                                    const GuardValues& guards = {}) {
  std::vector<TraceStep> steps(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) steps[i] = parse_step(inputs[i], chart);
  const Program compiled(chart);
  EXPECT_NE(compiled.table(), nullptr);
  std::vector<TraceEntry> entries = trace(compiled, steps, guards);
  EXPECT_TRUE(entries == trace(Program(chart, Engine::reference), steps, guards));
  return entries;
}

/// One member of every entry, as in "A | B C | D".
inline std::string each(const std::vector<TraceEntry>& entries,
                        std::vector<std::string> TraceEntry::*member) {
  std::string text;
  for (const TraceEntry& entry : entries) {
    text += (&entry == entries.data() ? "" : " | ") + joined(entry.*member);
  }
  return text;
}

/// What the last step exited and entered, as in "A -> B C".
inline std::string last_move(const std::vector<TraceEntry>& entries) {
  return joined(entries.back().exited) + " -> " + joined(entries.back().entered);
}

template <typename Attempt>
std::string error_of(const Attempt& attempt) {
  try {
    attempt();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  for (std::size_t i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace support
}  // namespace evochart::hsm
