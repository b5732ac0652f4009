// Translates Tiled's JSON maps, tilesets, templates and projects into TMX elements.
#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/markup.hpp"

namespace evochart::sim::tiled {
namespace {

using Json = nlohmann::json;

// A group takes an object and an array. The rest lets the reader give the better message.
constexpr std::size_t max_json_depth = 2 * max_group_depth + 32;
constexpr std::size_t max_json_values = 2'000'000;

// The place of the quote that closes the string opened at `at`, or one past the text.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
  return at;
}

// The same document, with each byte in its place, in a form that is cheap to parse: a list of tile
// ids becomes one string of CSV, and tabs and line ends, which an error would spell out, spaces.
std::string lightened(std::string_view text) {
  std::string light(text);
  std::string_view last_string;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      const std::size_t start = at + 1;
      at = end_of_string(text, at);
      last_string = text.substr(start, at - start);
    } else if (text[at] == '\n' || text[at] == '\t') {
      light[at] = ' ';
    } else if (text[at] == '[' && std::exchange(last_string, {}) == "data") {
      const std::size_t end = text.find_first_not_of("0123456789, \t\n", at + 1);
      if (end != std::string_view::npos && text[end] == ']') light[at] = light[end] = '"';
    }
  }
  return light;
}

std::string scalar_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_unsigned()) return std::to_string(value.get<std::uint64_t>());
  return value.dump();
}

const Json& member(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

void add_properties(pugi::xml_node parent, const Json& properties);
void describe_property(pugi::xml_node node, const Json& description);

void set_property(pugi::xml_node node, const Json& value) {
  if (value.is_object()) {
    add_properties(node, value);
  } else if (value.is_array()) {
    if (node.attribute("type").empty()) node.append_attribute("type") = "list";
    for (const Json& item : value) {
      const pugi::xml_node added = node.append_child("item");
      item.contains("value") ? describe_property(added, item) : set_property(added, item);
    }
  } else if (!value.is_null()) {
    node.append_attribute("value") = scalar_text(value).c_str();
  }
}

// A project spells "propertyType" with a capital.
void describe_property(pugi::xml_node node, const Json& description) {
  for (const char* key : {"name", "type", "propertytype", "propertyType"}) {
    const Json& text = member(description, key);
    if (text.is_null()) continue;
    node.append_attribute(hsm::lower_case(key).c_str()) = scalar_text(text).c_str();
  }
  set_property(node, member(description, "value"));
}

// The members of a class are an object of values by name, as all properties were before Tiled 1.2.
void add_properties(pugi::xml_node parent, const Json& properties) {
  pugi::xml_node list = parent.append_child("properties");
  for (const auto& [key, value] : properties.items()) {
    pugi::xml_node property = list.append_child("property");
    if (properties.is_object()) property.append_attribute("name") = key.c_str();
    properties.is_object() ? set_property(property, value) : describe_property(property, value);
  }
}

void add_enum(pugi::xml_node project, const Json& type) {
  pugi::xml_node added = project.append_child("enum");
  added.append_attribute("name") = scalar_text(member(type, "name")).c_str();
  added.append_attribute("flags") = member(type, "valuesAsFlags") == true;
  for (const Json& value : member(type, "values")) {
    added.append_child("value").append_attribute("name") = scalar_text(value).c_str();
  }
}

void add_project(pugi::xml_node project, const Json& document) {
  if (const Json& file = member(document, "objectTypesFile"); file.is_string()) {
    project.append_attribute("objecttypes") = scalar_text(file).c_str();
  }
  for (const Json& folder : member(document, "folders")) {
    project.append_child("folder").append_attribute("path") = scalar_text(folder).c_str();
  }
  for (const Json& type : member(document, "propertyTypes")) {
    if (member(type, "type") == "enum") add_enum(project, type);
    if (member(type, "type") != "class") continue;
    pugi::xml_node added = project.append_child("class");
    added.append_attribute("name") = scalar_text(member(type, "name")).c_str();
    std::string uses;
    for (const Json& use : member(type, "useAs")) uses += fmt::format(" {} ", scalar_text(use));
    added.append_attribute("uses") = uses.c_str();
    add_properties(added, member(type, "members"));
  }
}

void add_points(pugi::xml_node parent, const std::string& name, const Json& points) {
  std::string text;
  for (const Json& point : points) {
    text += fmt::format("{},{} ", scalar_text(member(point, "x")), scalar_text(member(point, "y")));
  }
  parent.append_child(name.c_str()).append_attribute("points") = text.c_str();
}

void set_cells(pugi::xml_node holder, const Json& data) {
  std::string text = data.is_array() ? "" : scalar_text(data);
  if (data.is_array()) {
    for (const Json& gid : data) (text += scalar_text(gid)) += ',';
  }
  holder.text().set(text.c_str());
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, const Json& object);

void add_layer(pugi::xml_node parent, const Json& layer) {
  const std::string type = scalar_text(member(layer, "type"));
  if (type == "group" || type == "objectgroup") add_element(parent, type.c_str(), layer);
  if (type != "tilelayer") return;
  pugi::xml_node data = add_element(parent, "layer", layer).append_child("data");
  const Json& encoding = member(layer, "encoding");
  data.append_attribute("encoding") = encoding.is_null() ? "csv" : scalar_text(encoding).c_str();
  if (const Json& compression = member(layer, "compression"); !compression.is_null()) {
    data.append_attribute("compression") = scalar_text(compression).c_str();
  }
  for (const Json& chunk : member(layer, "chunks")) {
    set_cells(add_element(data, "chunk", chunk), member(chunk, "data"));
  }
  if (const Json& cells = member(layer, "data"); !cells.is_null()) set_cells(data, cells);
}

// Before Tiled 1.2, tiles and their properties were two objects, each by id.
void add_tiles(pugi::xml_node tileset, const Json& tiles, bool only_properties) {
  for (const auto& [id, tile] : tiles.items()) {
    pugi::xml_node added =
        only_properties ? tileset.append_child("tile") : add_element(tileset, "tile", tile);
    if (only_properties) add_properties(added, tile);
    if (tiles.is_object()) added.append_attribute("id") = id.c_str();
  }
}

void add_member(pugi::xml_node node, const std::string& key, const Json& value) {
  if (value.is_null() || key == "data") return;
  if (key == "ellipse" || key == "capsule" || key == "point") {
    if (value == true) node.append_child(key.c_str());
  } else if (key == "text") {
    if (value.is_object()) node.append_child("text");
  } else if (value.is_primitive()) {
    node.append_attribute(key.c_str()) = scalar_text(value).c_str();
  } else if (key == "layers") {
    for (const Json& layer : value) add_layer(node, layer);
  } else if (key == "tilesets" || key == "objects") {
    for (const Json& item : value) add_element(node, key == "objects" ? "object" : "tileset", item);
  } else if (key == "tiles" || key == "tileproperties") {
    add_tiles(node, value, key == "tileproperties");
  } else if (key == "properties") {
    add_properties(node, value);
  } else if (key == "polygon" || key == "polyline") {
    add_points(node, key, value);
  } else if (key == "object" || key == "objectgroup" || key == "tileset" || key == "tileoffset" ||
             key == "grid") {
    add_element(node, key.c_str(), value);
  }
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, const Json& object) {
  pugi::xml_node node = parent.append_child(name);
  if (!object.is_object()) return node;
  for (const auto& [key, value] : object.items()) add_member(node, key, value);
  return node;
}

// Older files do not say what they are.
const char* root_name(const Json& document) {
  if (document.contains("layers") || member(document, "type") == "map") return "map";
  if (document.contains("object")) return "template";
  return document.contains("tilewidth") ? "tileset" : "other";
}

}  // namespace

JsonSurvey survey_json(std::string_view text) {
  constexpr std::size_t most_keys = 1000;
  JsonSurvey survey;
  std::size_t depth = 0;
  std::string_view last_string;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      const std::size_t start = at + 1;
      at = end_of_string(text, at);
      last_string = text.substr(start, at - start);
    } else if (c == '{' || c == '[') {
      survey.depth = std::max(survey.depth, ++depth);
      ++survey.values;
    } else if ((c == '}' || c == ']') && depth > 0) {
      --depth;
    } else if (c == ',') {
      ++survey.values;
    } else if (c == ':' && depth == 1 && survey.outer_keys.size() < most_keys) {
      survey.outer_keys.push_back(last_string);
    }
  }
  return survey;
}

void translate_json(std::string_view text, const std::string& file, pugi::xml_document& tree) {
  const std::string light = lightened(text);
  const JsonSurvey survey = survey_json(light);
  if (survey.depth > max_json_depth) {
    throw InputError({file}, fmt::format("JSON may nest at most {} deep, and groups of layers {}",
                                         max_json_depth, max_group_depth));
  }
  if (survey.values > max_json_values) {
    throw InputError(
        {file},
        fmt::format("a file may hold at most {} values besides its tiles; leave out objects",
                    max_json_values));
  }
  try {
    const Json document = Json::parse(light);
    if (document.is_array()) {
      const pugi::xml_node types = tree.append_child("objecttypes");
      for (const Json& type : document) add_element(types, "objecttype", type);
    } else if (document.contains("propertyTypes") || document.contains("folders")) {
      add_project(tree.append_child("project"), document);
    } else {
      add_element(tree, root_name(document), document);
    }
  } catch (const Json::parse_error& error) {
    const std::string_view before = text.substr(0, std::max<std::size_t>(error.byte, 1) - 1);
    std::string_view reason = error.what();
    if (const std::size_t dash = reason.find(" - "); dash != std::string_view::npos) {
      reason.remove_prefix(dash + 3);
    }
    throw InputError(
        {file, static_cast<int>(std::ranges::count(before, '\n')) + 1},
        fmt::format("this is not valid JSON: {}", reason.substr(0, reason.find("; last read"))));
  } catch (const Json::out_of_range&) {
    throw InputError({file}, "this is not valid JSON: a number is too large");
  }
}

}  // namespace evochart::sim::tiled
