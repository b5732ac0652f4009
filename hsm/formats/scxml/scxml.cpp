// Where lowering changed a chart, its document also records the original in our notation. The
// record is believed only while the standard part still says what the record would be written as.
#include "hsm/formats/scxml/scxml.hpp"

#include <algorithm>

#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/scxml/names.hpp"
#include "hsm/formats/scxml/tree.hpp"
#include "hsm/formats/structure_only.hpp"

namespace evochart::hsm {
namespace {

Chart read_back(const scxml::Element& document) {
  Reading reading;
  return scxml::read_plain(document, {}, reading);
}

std::optional<Chart> recorded_chart(const scxml::Element& record, const Chart& plain,
                                    const std::string& file) {
  try {
    // Blank lines in front make the chart's origins those of the document.
    const std::string lines(static_cast<std::size_t>(record.origin.line - 1), '\n');
    Draft draft = read_notation(lines + scxml::unescape(record.text), file).draft();
    // Numbers are there to be changed, and lowering leaves them alone.
    draft.numbers.assign(plain.numbers().begin(), plain.numbers().end());
    Chart original(std::move(draft));
    Notes ignored;
    if (read_back(scxml::write_plain(original, ignored)) == plain) return original;
  } catch (const InputError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Chart read_scxml(std::string_view text, const std::string& file, Reading& reading) {
  const scxml::Element document = scxml::parse(text, file);
  Chart plain = offering_structure_only(
      reading, [&](Reading& how) { return scxml::read_plain(document, file, how); });
  const auto record =
      std::ranges::find(document.children, "evochart:original", &scxml::Element::name);
  if (record == document.children.end()) return plain;
  if (std::optional<Chart> original = recorded_chart(*record, plain, file)) return *original;
  reading.notes.push_back(located(
      {file, record->origin.line, record->origin.column},
      "the file was edited and no longer matches <evochart:original>, so that was ignored; "
      "local transitions, sequences, `when` rules and delays are read in their SCXML form"));
  return plain;
}

std::string write_scxml(const Chart& chart, Notes& notes) {
  require_declarations(chart);
  scxml::Element document = scxml::write_plain(chart, notes);
  if (read_back(document) != chart) {
    if (document.find("evochart:version") == nullptr) {
      document.set("xmlns:evochart", scxml::our_namespace)
          .set("evochart:version", scxml::our_version);
    }
    document.add("evochart:original").text =
        "\n" + scxml::escape(write_notation(chart), scxml::Spelling::lines);
  }
  return scxml::print(document);
}

}  // namespace evochart::hsm
