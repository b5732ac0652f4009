#include "hsm/formats/foreign.hpp"

#include <array>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::hsm {
namespace {

using namespace std::string_view_literals;

bool starts_with_any(std::string_view text, auto... marks) {
  return (text.starts_with(marks) || ...);
}

// A file, and the questions by which its format is told.
class UnknownFile {
 public:
  UnknownFile(std::string_view bytes, const std::string& file)
      : bytes_(bytes), extension_(lower_case(std::filesystem::path(file).extension().string())) {
    try {
      text_ = decode_text(bytes, file);
    } catch (const InputError&) {
      is_binary_ = true;
    }
    for (std::string_view rest = text_; !rest.empty() && opening_.empty();) {
      const std::string_view line = trimmed(take_line(rest));
      if (starts_with_any(line, "#", "//", "/*", "*", ";", "%%") || line.empty()) continue;
      opening_ = std::string_view(text_).substr(line.data() - text_.data());
    }
  }
  UnknownFile(const UnknownFile&) = delete;
  UnknownFile& operator=(const UnknownFile&) = delete;
  ~UnknownFile() = default;

  bool is_binary() const { return is_binary_; }
  std::string_view text() const { return text_; }
  /// From the first line that is no comment.
  std::string_view opening() const { return opening_; }

  // Each of these asks whether any one of its marks fits.
  bool is_named(auto... extensions) const { return ((extension_ == extensions) || ...); }
  bool is_binary_with(auto... marks) const {
    return is_binary_ && starts_with_any(bytes_, marks...);
  }
  bool opens_with(auto... marks) const { return starts_with_any(opening_, marks...); }
  bool holds(auto... marks) const { return ((text_.find(marks) != std::string::npos) || ...); }
  bool is_json_with(auto... marks) const { return opens_with("{") && holds(marks...); }
  bool is_xml_with(auto... marks) const { return opens_with("<") && holds(marks...); }
  bool has_line_from(auto... marks) const {
    for (std::string_view rest = text_; !rest.empty();) {
      if (starts_with_any(take_line(rest), marks...)) return true;
    }
    return false;
  }
  bool is_binary_with_at(std::size_t offset, std::string_view mark) const {
    return is_binary_ && offset < bytes_.size() && bytes_.substr(offset).starts_with(mark);
  }

 private:
  std::string_view bytes_;
  std::string extension_;
  std::string text_;
  std::string_view opening_;
  bool is_binary_ = false;
};

// Most lines are short cells, numbers as a rule, with commas, semicolons or tabs between them.
bool is_grid_of_cells(const UnknownFile& file) {
  int balance = 0;
  std::string_view rest = file.text();
  for (int lines = 0; lines < 100 && !rest.empty(); ++lines) {
    const std::string_view line = trimmed(take_line(rest));
    if (line.empty()) continue;
    const bool parted = line.find_first_of(",;\t") != std::string_view::npos &&
                        line.find_first_not_of("0123456789-#.\" ,;\t") == std::string_view::npos;
    const bool spaced = line.find(' ') != std::string_view::npos &&
                        line.find_first_not_of("0123456789- ") == std::string_view::npos;
    balance += parted || spaced ? 1 : -1;
  }
  return balance > 0;
}

bool is_table_of_words(const UnknownFile& file) {
  return file.is_named(".csv", ".tsv") && file.holds(",", ";", "\t");
}

// In Mermaid's "graph TD", no brace follows the name.
bool is_dot(const UnknownFile& file) {
  Scanner scanner(file.opening(), {});
  scanner.take_word("strict");
  if (!scanner.take_word("digraph") && !scanner.take_word("graph")) return false;
  scanner.take(scanner.word());
  return scanner.at("{") || scanner.at("\"");
}

// Whether the banner of our generated code opens the file, and names the language.
bool is_export_for(const UnknownFile& file, std::string_view language) {
  const std::string_view first = file.text().substr(0, file.text().find('\n'));
  return first.find("A state machine that evochart made") != std::string_view::npos &&
         first.find(language) != std::string_view::npos;
}

// A broken file of ours keeps its reader's message, whatever other formats it quotes.
bool is_ours(const UnknownFile& file) {
  const std::string_view first = file.opening().substr(0, file.opening().find_first_of(" \t\n"));
  const bool opens_a_state = first.ends_with(':') && file.is_named(".chart");
  return opens_a_state || is_mermaid(file.text()) || file.is_xml_with("<scxml", ":scxml ") ||
         (file.is_json_with("\"format\"") && file.holds("\"evochart\""));
}

struct ForeignFormat {
  std::string_view name;
  /// What such a file most likely holds.
  Wanted holds;
  std::string_view way_forward;
  bool (*recognises)(const UnknownFile& file);
  /// Whether the reader of what it holds knows it, so that it is foreign only to the others.
  bool is_read = false;
};

constexpr std::string_view redraw_level =
    "draw its walls in Tiled, or write them as rows of '#' for wall and '.' for floor";
constexpr std::string_view trace_picture =
    "if it shows a level, put it on an image layer in Tiled and draw the walls over it";
constexpr std::string_view rewrite_states = "write its states and transitions in a .chart file";
constexpr std::string_view name_source =
    "evochart writes this format, but cannot read it back; if it is an export, name the chart or "
    "the run that it was made from";
constexpr std::string_view name_a_map = "name one of its maps, a .tmx or .tmj file";
constexpr std::string_view name_tiled_source = "name the .tmx or .tmj file that it was made from";

using File = const UnknownFile&;

constexpr auto image_formats = std::to_array<ForeignFormat>({
    {"a PNG image", Wanted::map, trace_picture, [](File f) { return f.is_binary_with("\x89PNG"); }},
    {"a JPEG image", Wanted::map, trace_picture,
     [](File f) { return f.is_binary_with("\xFF\xD8\xFF"); }},
    {"a GIF image", Wanted::map, trace_picture,
     [](File f) { return f.is_binary_with("GIF87a", "GIF89a"); }},
    {"a BMP image", Wanted::map, trace_picture, [](File f) { return f.is_binary_with("BM"); }},
    {"a WebP image", Wanted::map, trace_picture,
     [](File f) { return f.is_binary_with_at(8, "WEBP"); }},
    {"a TIFF image", Wanted::map, trace_picture,
     [](File f) { return f.is_binary_with("II*\0"sv, "MM\0*"sv); }},
    {"a TGA image", Wanted::map, trace_picture, [](File f) { return f.is_named(".tga"); }},
    {"a Netpbm image", Wanted::map, trace_picture,
     [](File f) { return f.is_named(".pbm", ".pgm", ".ppm", ".pnm"); }},
    {"a Photoshop image", Wanted::map, trace_picture,
     [](File f) { return f.is_binary_with("8BPS"); }},
    {"an Aseprite image", Wanted::map, trace_picture,
     [](File f) { return f.is_binary_with_at(4, "\xE0\xA5"); }},
});

constexpr auto level_formats = std::to_array<ForeignFormat>({
    {"a Godot scene", Wanted::map, redraw_level,
     [](File f) {
       return f.opens_with("[gd_scene") || (f.is_named(".scn") && f.is_binary_with("RS"));
     }},
    {"a Godot resource", Wanted::map, redraw_level,
     [](File f) { return f.opens_with("[gd_resource") || f.is_binary_with("RSRC", "RSCC"); }},
    {"a Godot project", Wanted::map, redraw_level,
     [](File f) { return f.opens_with("config_version="); }},
    {"an LDtk file", Wanted::map,
     "turn on the Tiled (TMX) export in LDtk's project settings, save, and name a .tmx file that "
     "it writes",
     [](File f) {
       return f.is_json_with("\"LDtk Project JSON\"", "\"layerInstances\"", "\"jsonVersion\"") ||
              f.is_named(".ldtk", ".ldtkl");
     }},
    {"an Ogmo Editor file", Wanted::map, redraw_level,
     [](File f) { return f.is_json_with("\"ogmoVersion\""); }},
    {"a GameMaker room", Wanted::map, redraw_level,
     [](File f) { return f.is_json_with("\"GMRoom\""); }},
    {"an RPG Maker map", Wanted::map, redraw_level,
     [](File f) { return f.is_json_with("\"autoplayBgm\""); }},
    {"a Unity animator controller", Wanted::chart, rewrite_states,
     [](File f) { return f.opens_with("%YAML") && f.has_line_from("AnimatorController:"); }},
    {"a Unity scene or asset", Wanted::map, redraw_level,
     [](File f) { return f.opens_with("%YAML") && f.holds("tag:unity3d.com"); }},
    {"an Unreal level or asset", Wanted::map, redraw_level,
     [](File f) { return f.is_binary_with("\xC1\x83\x2A\x9E"); }},
    {"a Tiled project", Wanted::map, name_a_map,
     [](File f) {
       return f.is_named(".tiled-project", ".tiled-session") ||
              f.is_json_with("\"automappingRulesFile\"");
     }},
    {"a Tiled world", Wanted::map, name_a_map,
     [](File f) {
       return f.is_json_with("\"maps\"", "\"patterns\"") &&
              (f.is_named(".world") || f.holds("\"world\"")) &&
              f.holds("\"fileName\"", "\"regexp\"");
     }},
    {"a Tiled map", Wanted::map, "a config names it in world.maps",
     [](File f) { return f.is_xml_with("<map ") || f.is_json_with("\"tilesets\""); }, true},
    {"a Tiled tileset or template", Wanted::map, "a config names a map that uses it in world.maps",
     [](File f) {
       return f.is_xml_with("<tileset ", "<template>") || f.is_json_with("\"tilewidth\"");
     },
     true},
    {"a Lua export of Tiled's", Wanted::map, name_tiled_source,
     [](File f) { return f.opens_with("return {") && f.holds("luaversion"); }},
    {"a JavaScript export of Tiled's", Wanted::map, name_tiled_source,
     [](File f) { return f.opens_with("(function") && f.holds("onTileMapLoaded"); }},
    {"a Moving AI scenario", Wanted::map, "name the .map file that it is for",
     [](File f) { return f.opens_with("version 1") && f.holds(".map"); }},
});

constexpr auto machine_formats = std::to_array<ForeignFormat>({
    {"a PlantUML diagram", Wanted::chart,
     "a state diagram is close to Mermaid's: put 'stateDiagram-v2' for '@startuml', drop "
     "'@enduml', "
     "write each arrow as '-->', and save it as .mmd",
     [](File f) {
       return (f.has_line_from("@startuml") && !f.has_line_from("```mermaid")) ||
              f.is_named(".puml", ".plantuml", ".pu");
     }},
    {"a Graphviz DOT graph", Wanted::chart, name_source, is_dot},
    {"an XState machine", Wanted::chart, name_source,
     [](File f) {
       return f.is_json_with("\"states\"", "\"xstate.", "\"id\"") &&
              f.holds("\"initial\"", "\"on\"", "\"parallel\"", "\"meta\"");
     }},
    // A line of code could as well be a comment, a key or a name in a file of ours, so none counts.
    {"XState code", Wanted::chart, rewrite_states,
     [](File f) {
       return f.is_named(".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx") &&
              f.holds("createMachine(");
     }},
    {"C++ code", Wanted::chart, name_source,
     [](File f) {
       return f.is_named(".hpp", ".h", ".hh", ".hxx", ".cpp", ".cc", ".cxx") ||
              is_export_for(f, "C++");
     }},
    {"C# code", Wanted::chart, name_source,
     [](File f) { return f.is_named(".cs") || is_export_for(f, "C#"); }},
    {"GDScript code", Wanted::chart, name_source,
     [](File f) { return f.is_named(".gd") || is_export_for(f, "Godot"); }},
    {"Python code", Wanted::chart, name_source,
     [](File f) { return f.is_named(".py") || is_export_for(f, "Python"); }},
    {"a draw.io diagram", Wanted::chart, rewrite_states,
     [](File f) { return f.is_xml_with("<mxfile", "<mxGraphModel"); }},
    {"a GraphML graph", Wanted::chart, rewrite_states,
     [](File f) { return f.is_xml_with("<graphml"); }},
    {"a UML model in XMI", Wanted::chart, "export it from its tool as SCXML",
     [](File f) { return f.is_xml_with("xmlns:xmi="); }},
    {"a BehaviorTree.CPP tree", Wanted::chart, rewrite_states,
     [](File f) { return f.is_xml_with("<BehaviorTree"); }},
});

constexpr auto general_formats = std::to_array<ForeignFormat>({
    {"a web page", Wanted::anything, "if it shows the file that you meant, download that file raw",
     [](File f) { return f.is_xml_with("<html", "<!DOCTYPE html", "<!doctype html"); }},
    {"an SVG image", Wanted::anything, "name the file that it was drawn from",
     [](File f) { return f.is_xml_with("<svg"); }},
    {"a PDF document", Wanted::anything, "name the file that it was made from",
     [](File f) { return f.is_binary_with("%PDF-") || f.opens_with("%PDF-"); }},
    {"a CSV grid", Wanted::map,
     "write '#' for each wall and '.' for each floor cell, with nothing between them; if Tiled "
     "exported it, name the .tmx file",
     is_grid_of_cells},
    {"a CSV table", Wanted::anything,
     "for a map, write '#' for each wall and '.' for each floor cell, with nothing between them; "
     "for a table of sequences, use the sequences command",
     is_table_of_words},
});

// The first that fits, or null.
const ForeignFormat* recognise(const UnknownFile& file) {
  using Family = std::span<const ForeignFormat>;
  for (const Family family : {Family(image_formats), Family(level_formats), Family(machine_formats),
                              Family(general_formats)}) {
    for (const ForeignFormat& format : family) {
      if (format.recognises(file)) return &format;
    }
  }
  return nullptr;
}

std::string chart_formats_read() {
  std::vector<std::string> extensions;
  for (const Format& format : formats()) {
    if (format.read != nullptr) extensions.push_back(format.extensions.front());
  }
  return fmt::format("Charts are read from evochart's notation and JSON, SCXML and Mermaid ({}).",
                     fmt::join(extensions, ", "));
}

std::string formats_read(Wanted wanted) {
  constexpr std::string_view maps =
      "Maps are read from Tiled (.tmx, .tmj), Moving AI (.map) and plain text (.txt).";
  if (wanted == Wanted::config) return "A config is a TOML file.";
  if (wanted == Wanted::map) return std::string(maps);
  if (wanted == Wanted::chart) return chart_formats_read();
  return fmt::format("{}\n{}", chart_formats_read(), maps);
}

}  // namespace

void refuse_foreign_format(std::string_view bytes, const std::string& file, Wanted wanted,
                           const InputError& refusal) {
  const UnknownFile specimen(bytes, file);
  if (is_ours(specimen)) return;
  const ForeignFormat* const format = recognise(specimen);
  if (format == nullptr) return;
  if (wanted == Wanted::anything) wanted = format->holds;
  if (format->is_read && wanted == format->holds) return;
  constexpr auto nouns =
      std::to_array<std::string_view>({"a chart or a map", "a chart", "a map", "a config"});
  const std::string verdict = fmt::format("{}, which cannot be read as {}; {}\n{}", format->name,
                                          nouns[static_cast<std::size_t>(wanted)],
                                          format->way_forward, formats_read(wanted));
  const bool has_our_extension =
      format_of_file(file) != nullptr || specimen.is_named(".toml", ".tmx", ".tmj", ".map", ".txt");
  if (specimen.is_binary() || !has_our_extension) throw InputError({file}, "this is " + verdict);
  // A reader further in may have made the guess already.
  constexpr std::string_view lead = "\nThis looks like ";
  const std::string cause = refusal.message().substr(0, refusal.message().find(lead));
  throw InputError(refusal.where(), fmt::format("{}{}{}", cause, lead, verdict));
}

}  // namespace evochart::hsm
