// A chart made ready to run, as a rule by compiling it to a table (hsm/table.hpp). It is immutable,
// and any number of machines and threads share it.
#pragma once

#include <memory>

#include "hsm/chart.hpp"
#include "hsm/table.hpp"

namespace evochart::hsm {

enum class Engine : std::uint8_t {
  table,      // compiled, unless the chart is too big for that
  reference,  // walks the tree
  automatic,  // as `table`, and a world may also step many episodes at once in vector lanes
};

class Program {
 public:
  /// Throws InputError if the chart has a delay in seconds and no tick length.
  explicit Program(Chart chart, Engine engine = Engine::table) : chart_(std::move(chart)) {
    chart_.require_tick_length();
    if (engine == Engine::reference) return;
    if (auto table = compile(chart_)) table_ = std::make_shared<const Table>(std::move(*table));
  }

  const Chart& chart() const { return chart_; }
  /// Null where the reference engine runs the chart. Not API.
  const Table* table() const { return table_.get(); }

 private:
  Chart chart_;
  std::shared_ptr<const Table> table_;
};

}  // namespace evochart::hsm
