#include "hsm/formats/scxml/tree.hpp"

#include <charconv>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "hsm/formats/utf8.hpp"

namespace evochart::hsm::scxml {
namespace {

// Room for states and for branches at their own limits.
constexpr std::uint32_t max_element_depth = 3 * max_depth;
constexpr std::size_t max_tags = 2'000'000;

// The character that "&name;" stands for, or 0.
char32_t referenced_character(std::string_view name) {
  static const std::map<std::string_view, char32_t> predefined = {
      {"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}};
  if (const auto found = predefined.find(name); found != predefined.end()) return found->second;
  if (!name.starts_with('#')) return 0;
  const bool hex = name.starts_with("#x");
  name.remove_prefix(hex ? 2 : 1);
  std::uint32_t code = 0;
  const char* const end = name.data() + name.size();
  const bool whole = std::from_chars(name.data(), end, code, hex ? 16 : 10).ptr == end;
  return whole && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? code : 0;
}

// pugixml lets through some malformed XML that would change a chart's meaning: repeated
// attributes, a second root and unknown entities. It also knows nothing of namespaces.
class TreeParser {
 public:
  TreeParser(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  Element run() && {
    check_size();
    pugi::xml_document document;
    constexpr unsigned options =
        (pugi::parse_default | pugi::parse_fragment) & ~pugi::parse_escapes;
    // The text is decoded already, whatever its declaration says.
    const pugi::xml_parse_result result =
        document.load_buffer(text_.data(), text_.size(), options, pugi::encoding_utf8);
    if (!result) {
      fail(origin_at(result.offset), fmt::format("malformed XML: {}", result.description()));
    }
    pugi::xml_node top;
    for (const pugi::xml_node node : document.children()) {
      if (!top.empty() || node.type() != pugi::node_element) {
        fail(origin_at(node.offset_debug()),
             "malformed XML: everything must stand inside one <scxml> element");
      }
      top = node;
    }
    if (top.empty()) fail({1}, "there is no <scxml> element");
    return convert(top, 0);
  }

 private:
  [[noreturn]] void fail(Origin origin, std::string message) const {
    throw InputError({file_, origin.line, origin.column}, std::move(message));
  }

  void check_size() {
    std::size_t signs = 0;
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if ((text_[i] == '<' || text_[i] == '=') && ++signs > max_tags) {
        fail(origin_at(static_cast<std::ptrdiff_t>(i)),
             fmt::format("a document may hold at most {} tags and attributes", max_tags));
      }
    }
  }

  // Offsets only ever grow.
  Origin origin_at(std::ptrdiff_t offset) {
    for (; std::cmp_less(read_, offset) && read_ < text_.size(); ++read_) {
      if (text_[read_] == '\n') place_ = {place_.line + 1, 0};
      if (!is_continuation(text_[read_])) ++place_.column;
    }
    return place_;
  }

  std::string decoded(std::string_view raw, Origin origin) const {
    std::string result;
    for (std::size_t at = 0; (at = raw.find('&')) != std::string_view::npos;) {
      const std::size_t end = raw.find(';', at);
      const char32_t code = end == std::string_view::npos
                                ? 0
                                : referenced_character(raw.substr(at + 1, end - at - 1));
      if (code == 0) {
        fail(origin,
             "this '&' starts none of XML's own entities, and those of a DTD are not "
             "read; write &amp; for the sign itself");
      }
      append_utf8(result.append(raw.substr(0, at)), code);
      raw.remove_prefix(end + 1);
    }
    return result.append(raw);
  }

  std::string resolved(std::string_view name, bool is_element, Origin origin) {
    const std::size_t colon = name.find(':');
    const bool prefixed = colon != std::string_view::npos;
    if (!prefixed && !is_element) return std::string(name);
    const std::string_view prefix = prefixed ? name.substr(0, colon) : "";
    std::string local(prefixed ? name.substr(colon + 1) : name);
    const std::vector<std::string_view>& bound = bindings_[prefix];
    if (bound.empty() && prefixed && prefix != "xml") {
      fail(origin, fmt::format("the prefix '{0}' is not declared; add xmlns:{0}", prefix));
    }
    const std::string_view space = bound.empty() ? prefix : bound.back();
    // Files in the wild misspell the address, so the root's own counts as well.
    if (is_element && !root_space_) root_space_ = space;
    if (space.empty() || space == standard_namespace || space == root_space_) return local;
    if (space == our_namespace) return "evochart:" + local;
    return (space == "http://www.w3.org/2001/XInclude" ? "xi:" : "other:") + local;
  }

  Element convert(pugi::xml_node node, std::uint32_t depth) {
    Element element{.origin = origin_at(node.offset_debug() - 1)};
    const Origin origin = element.origin;
    if (depth > max_element_depth) {
      fail(origin, fmt::format("elements may nest at most {} deep, and states {}",
                               max_element_depth, max_depth));
    }
    std::set<std::string_view> seen;
    std::vector<std::string_view> declared;
    std::vector<pugi::xml_attribute> others;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view name = attribute.name();
      if (!seen.insert(name).second) {
        fail(origin, fmt::format("malformed XML: '{}' is given twice; remove one", name));
      }
      if (name != "xmlns" && !name.starts_with("xmlns:")) {
        others.push_back(attribute);
        continue;
      }
      declared.push_back(name == "xmlns" ? "" : name.substr(name.find(':') + 1));
      bindings_[declared.back()].emplace_back(attribute.value());
    }
    element.name = resolved(node.name(), true, origin);
    for (const pugi::xml_attribute attribute : others) {
      element.set(resolved(attribute.name(), false, origin), decoded(attribute.value(), origin));
    }
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) element.children.push_back(convert(child, depth + 1));
      if (child.type() == pugi::node_pcdata) element.text += decoded(child.value(), origin);
      if (child.type() == pugi::node_cdata) element.text += child.value();
    }
    for (const std::string_view prefix : declared) bindings_[prefix].pop_back();
    return element;
  }

  std::string_view text_;
  const std::string& file_;
  std::size_t read_ = 0;
  Origin place_{1, 1};  // of the byte at `read_`
  std::map<std::string_view, std::vector<std::string_view>> bindings_;
  std::optional<std::string_view> root_space_;
};

void append_element(pugi::xml_node parent, const Element& element) {
  pugi::xml_node node = parent.append_child(element.name.c_str());
  for (const auto& [name, value] : element.attributes) {
    node.append_attribute(name.c_str()).set_value(value.c_str());
  }
  if (!element.text.empty()) node.text().set(element.text.c_str());
  for (const Element& child : element.children) append_element(node, child);
}

}  // namespace

Element parse(std::string_view text, const std::string& file) {
  return TreeParser(text, file).run();
}

std::string print(const Element& document) {
  pugi::xml_document tree;
  append_element(tree, document);
  std::ostringstream out;
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  tree.save(out, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
  return std::move(out).str();
}

}  // namespace evochart::hsm::scxml
