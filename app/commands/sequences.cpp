// `evochart sequences`: turns a table of named event sequences into the chart that recognises them.
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/commands/parts/format.hpp"
#include "app/console.hpp"
#include "hsm/build/sequence_chart.hpp"
#include "hsm/formats/sequence_table/sequence_table.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::app {
namespace {

void perform_sequences(const Arguments& arguments, Worlds /*worlds*/) {
  const std::string file = *arguments.text("FILE");
  if (arguments.json && arguments.flag("--format")) {
    throw InputError("--json prints the chart's size and --format the chart; drop one of them");
  }
  const hsm::Format& format = chosen_format(arguments);
  hsm::Notes notes;
  const std::vector<hsm::Sequence> sequences =
      hsm::read_sequence_table(hsm::decode_text(hsm::read_file(file), file), file, notes);
  const std::vector<hsm::Symbol> symbols =
      hsm::symbols_of(sequences, arguments.flag("--ignore-case"));
  const hsm::Chart chart = hsm::sequence_chart(sequences, symbols, file);
  for (const std::string& note : notes) log_warning(note);
  if (!arguments.json) return print_document(chart_text(chart, format));
  const std::size_t leaves = chart.states().size() - 1;
  print_json({{"states", leaves}, {"transitions", leaves * symbols.size()}});
}

}  // namespace

Command sequences_command() {
  return {.name = "sequences",
          .summary = "Make the chart that recognises a table of event sequences",
          .parameters = {{"FILE", "", "One sequence a row: its name, then its events, as in F-F-S",
                          Count::one},
                         {"--ignore-case", "", "Take events that differ only in case as one"},
                         format_parameter()},
          .details = R"(Entering a state calls one action for each sequence just completed.
--json prints the number of leaf states and of (leaf, event) pairs.

Examples:
  evochart sequences configs/spells.tsv --ignore-case > spells.chart
  evochart sequences configs/spells.tsv --ignore-case --json)",
          .perform = perform_sequences};
}

}  // namespace evochart::app
