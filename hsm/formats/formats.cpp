#include "hsm/formats/formats.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/cpp/cpp.hpp"
#include "hsm/formats/csharp/csharp.hpp"
#include "hsm/formats/detection.hpp"
#include "hsm/formats/dot/dot.hpp"
#include "hsm/formats/foreign.hpp"
#include "hsm/formats/gdscript/gdscript.hpp"
#include "hsm/formats/json/json.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/python/python.hpp"
#include "hsm/formats/scxml/scxml.hpp"
#include "hsm/formats/svg/svg.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/formats/xstate/xstate.hpp"

namespace evochart::hsm {
namespace {

template <char Sign>
bool starts_with(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first != std::string_view::npos && text[first] == Sign;
}

}  // namespace

const Format& format_to_read(std::string_view text, const std::string& file) {
  if (const Format* format = format_of_file(file)) return *format;
  for (const Format& format : formats()) {
    if (format.recognises != nullptr && format.recognises(text)) return format;
  }
  return format_named("chart");
}

std::span<const Format> formats() {
  static const std::vector<Format> table = {
      {"chart",
       {".chart"},
       [](std::string_view text, const std::string& file, Reading&) {
         return read_notation(text, file);
       },
       [](const Chart& chart, Notes&) { return write_notation(chart); }},
      {"json",
       {".json"},
       [](std::string_view text, const std::string& file, Reading&) {
         return read_json(text, file);
       },
       write_json,
       starts_with<'{'>},
      {"scxml", {".scxml", ".xml"}, read_scxml, write_scxml, starts_with<'<'>},
      {"cpp", {".hpp"}, nullptr, write_cpp},
      {"csharp", {".cs"}, nullptr, write_csharp},
      {"gdscript", {".gd"}, nullptr, write_gdscript},
      {"python", {".py"}, nullptr, write_python},
      {"xstate", {".xstate.json"}, nullptr, write_xstate},
      {"mermaid", {".mmd", ".mermaid", ".md"}, read_mermaid, write_mermaid, is_mermaid},
      {"dot", {".dot"}, nullptr, [](const Chart& chart, Notes&) { return write_dot(chart); }},
      {"svg", {".svg"}, nullptr, [](const Chart& chart, Notes&) { return write_svg(chart); }},
  };
  return table;
}

const Format& format_named(std::string_view name) {
  std::vector<std::string> known;
  for (const Format& format : formats()) {
    if (format.name == name) return format;
    known.push_back(format.name);
  }
  throw InputError(fmt::format("unknown format '{}'{}", name, suggestion(name, known)));
}

const Format* format_of_file(std::string_view file) {
  const std::string lower = lower_case(file);
  const auto fits = [&](const std::string& extension) { return lower.ends_with(extension); };
  for (const Format& format : formats()) {
    if (format.read != nullptr && std::ranges::any_of(format.extensions, fits)) return &format;
  }
  return nullptr;
}

Chart read_chart(std::string_view bytes, const std::string& file, Reading& reading) {
  return naming_foreign_formats(bytes, file, Wanted::chart, [&] {
    const std::string text = decode_text(bytes, file);
    const Format& format = format_to_read(text, file);
    if (!reading.diagram.empty() && format.name != "mermaid") {
      throw InputError({file},
                       fmt::format("only a Mermaid document has diagrams to pick from; leave "
                                   "out '#{}'",
                                   reading.diagram));
    }
    return format.read(text, file, reading);
  });
}

Chart read_chart(std::string_view bytes, const std::string& file) {
  Reading reading;
  return read_chart(bytes, file, reading);
}

}  // namespace evochart::hsm
