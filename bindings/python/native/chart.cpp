// evochart.Chart: reading, writing and measuring a chart.
#include <fmt/format.h>

#include "bindings/python/native/parts.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/analysis/hash.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::python {
namespace {

using hsm::Chart;
using namespace nb::literals;

void warn_of(const hsm::Notes& notes) {
  for (const std::string& note : notes) {
    if (PyErr_WarnEx(PyExc_UserWarning, note.c_str(), 1) != 0) throw nb::python_error();
  }
}

Chart read_noting(std::string_view bytes, const hsm::ChartPath& path) {
  hsm::Reading reading{.diagram = path.diagram};
  Chart chart = hsm::read_chart(bytes, path.file, reading);
  warn_of(reading.notes);
  return chart;
}

std::string exported(const Chart& chart, const std::string& format) {
  hsm::Notes notes;
  std::string text = hsm::format_named(format).write(chart, notes);
  warn_of(notes);
  return text;
}

// The longest extension wins, so that ".xstate.json" is not taken for ".json".
std::string format_to_write(const std::filesystem::path& path) {
  const std::string name =
      nb::cast<std::string>(nb::cast(path.filename().string()).attr("lower")());
  std::pair<std::size_t, std::string> best;
  for (const hsm::Format& format : hsm::formats()) {
    for (const std::string& extension : format.extensions) {
      if (name.ends_with(extension)) best = std::max(best, {extension.size(), format.name});
    }
  }
  if (best.first > 0) return best.second;
  throw InputError({path.string()}, "its extension names no format; use .chart, or give a format");
}

void write_file(const Chart& chart, const std::filesystem::path& path,
                const std::optional<std::string>& format) {
  const std::string text = exported(chart, format ? *format : format_to_write(path));
  nb::cast(path).attr("write_bytes")(nb::bytes(text.data(), text.size()));
}

}  // namespace

void bind_chart(nb::module_& module) {
  const auto from_text = [](Chart* chart, const std::string& text) {
    new (chart) Chart(read_noting(text, {}));
  };
  nb::class_<Chart>(module, "Chart", "A statechart, which never changes. str() is its notation.")
      .def("__init__", from_text, "text"_a, "Reads the notation, JSON, SCXML or Mermaid.")
      .def_static(
          "read",
          [](const std::filesystem::path& path) {
            const hsm::ChartPath named = hsm::split_chart_path(path.string());
            return read_noting(hsm::read_file(named.file), named);
          },
          "path"_a, "Reads a file in any format that the command reads.")
      .def("write", write_file, "path"_a, "format"_a = nb::none(),
           "Writes a file, by default in the format of its extension.")
      .def("export", exported, "format"_a, "The text that `evochart show --format` gives.")
      .def_prop_ro("states",
                   [](const Chart& chart) {
                     std::vector<std::string> names;
                     for (const hsm::State& state : chart.states()) names.push_back(state.name);
                     return names;
                   })
      .def_prop_ro("size", evolve::size_of, "States, the root included, plus transitions.")
      .def_prop_ro("comparisons", evolve::comparisons_in, "How many its conditions make in all.")
      .def("__str__", [](const Chart& chart) { return hsm::write_notation(chart); })
      .def("__repr__", [](const Chart& chart) { return hsm::write_notation(chart); })
      .def("_repr_svg_", [](const Chart& chart) { return exported(chart, "svg"); })
      .def(
          "__eq__", [](const Chart& one, const Chart& other) { return one == other; },
          nb::is_operator())
      .def("__hash__", [](const Chart& chart) { return hsm::behaviour_hash(chart); })
      .def("__getstate__", [](const Chart& chart) { return exported(chart, "json"); })
      .def("__setstate__", from_text);
}

}  // namespace evochart::python
