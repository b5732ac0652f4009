#include "sim/maps/tiled/markup.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr std::ptrdiff_t max_xml_tags = 4'000'000;
constexpr std::size_t max_label_bytes = 1000;
constexpr double max_number = 1e8;

std::string_view from_first_sign(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

std::string_view first_element(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('<')) != std::string_view::npos;) {
    text.remove_prefix(at + 1);
    if (text.starts_with("!--")) {
      text.remove_prefix(std::min(text.find("-->"), text.size()));
    } else if (!text.starts_with('?') && !text.starts_with('!')) {
      return text.substr(0, text.find_first_of(" \t\n/>"));
    }
  }
  return {};
}

bool is_tiled_root(std::string_view name) {
  return name == "map" || name == "tileset" || name == "template";
}

}  // namespace

bool is_markup(std::string_view text) {
  text = from_first_sign(text);
  return text.starts_with('<') || text.starts_with('{');
}

bool is_from_tiled(std::string_view text) {
  text = from_first_sign(text);
  if (text.starts_with('<')) return is_tiled_root(first_element(text));
  if (!text.starts_with('{')) return false;
  return std::ranges::any_of(survey_json(text).outer_keys, [](std::string_view key) {
    return key == "layers" || key == "tilesets" || key == "tilewidth" || key == "orientation";
  });
}

Markup::Markup(std::string_view text, std::string file, std::string_view kind)
    : file_(std::move(file)) {
  const std::string_view start = from_first_sign(text);
  if (start.starts_with('{') || (start.starts_with('[') && kind == "objecttypes")) {
    translate_json(text, file_, tree_);
  } else {
    parse_xml(text);
  }
  const std::string_view found = root().name();
  if (found == kind) return;
  fail(root(), is_tiled_root(found)
                   ? fmt::format("this is a Tiled {}, where a {} is needed", found, kind)
                   : fmt::format("this is not a Tiled {}", kind));
}

void Markup::parse_xml(std::string_view text) {
  if (std::ranges::count(text, '<') + std::ranges::count(text, '=') > max_xml_tags) {
    throw InputError(
        {file_}, fmt::format("a file may hold at most {} tags and attributes; set the map's Tile "
                             "Layer Format to CSV or Base64",
                             max_xml_tags));
  }
  line_starts_.push_back(0);
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') line_starts_.push_back(at + 1);
  }
  // The text is decoded already, whatever its declaration says.
  const pugi::xml_parse_result result =
      tree_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result) return;
  const auto line = std::ranges::upper_bound(line_starts_, result.offset) - line_starts_.begin();
  throw InputError({file_, static_cast<int>(line)},
                   fmt::format("malformed XML: {}", result.description()));
}

int Markup::line_of(pugi::xml_node node) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, node.offset_debug()) -
                          line_starts_.begin());
}

void Markup::fail(pugi::xml_node node, std::string_view message) const {
  pugi::xml_node layer = node;
  const auto is_layer = [](std::string_view name) {
    return name == "layer" || name == "objectgroup";
  };
  while (!layer.empty() && !is_layer(layer.name())) layer = layer.parent();
  const std::string_view name = layer.attribute("name").value();
  throw InputError(
      {file_, line_of(node)},
      name.empty() ? std::string(message) : fmt::format("in layer '{:.60}', {}", name, message));
}

double Markup::number_in(pugi::xml_node node, const char* name, std::string_view text) const {
  const auto value = hsm::parse_number<double>(text);
  if (value && std::abs(*value) <= max_number) return *value;
  fail(node, fmt::format("the {0}'s {1} must be a number from -{2:.0f} to {2:.0f}, not '{3:.40}'",
                         node.name(), name, max_number, text));
}

double Markup::number(pugi::xml_node node, const char* name, double fallback) const {
  const pugi::xml_attribute attribute = node.attribute(name);
  return attribute.empty() ? fallback : number_in(node, name, attribute.value());
}

std::int64_t Markup::whole(pugi::xml_node node, const char* name, std::int64_t lowest,
                           std::int64_t highest) const {
  if (node.attribute(name).empty()) {
    fail(node, fmt::format("the {} has no {}; save the file again in Tiled", node.name(), name));
  }
  const std::string_view text = node.attribute(name).value();
  const auto value = hsm::parse_number<std::int64_t>(text);
  if (value && *value >= lowest && *value <= highest) return *value;
  fail(node, fmt::format("the {}'s {} must be a whole number from {} to {}, not '{:.40}'",
                         node.name(), name, lowest, highest, text));
}

std::string Markup::label(pugi::xml_node node, const char* name) const {
  const std::string_view text = node.attribute(name).value();
  if (text.size() <= max_label_bytes) return std::string(text);
  fail(node,
       fmt::format("the {}'s {} may have at most {} bytes", node.name(), name, max_label_bytes));
}

}  // namespace evochart::sim::tiled
