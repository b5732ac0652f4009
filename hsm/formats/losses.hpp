// Lists what a file holds besides its chart, such as comments or another editor's layout. Saving
// the chart over the file would lose those, so the editor asks first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

struct Loss {
  /// How the loss affects the file's behaviour in the tool that it was made for, from the least to
  /// the most.
  enum class Effect : std::uint8_t { harmless, unknown, changes };

  /// 0 if it concerns the whole file.
  int line = 0;
  std::string what;
  Effect effect = Effect::harmless;
  /// Whether the chart does hold it, and only this format's writer puts it differently.
  bool respelt = false;
};

using Losses = std::vector<Loss>;

/// In the order of the file. Takes decoded text in the format of `file`'s extension, and `diagram`
/// as Reading does. Throws InputError unless at least the chart's structure can be read.
Losses losses_in(std::string_view text, const std::string& file, const std::string& diagram = {});

/// The start of a text's first line, to quote in a message.
std::string excerpt(std::string_view text);

// One for each format that can hold more than a chart. They are in no particular order.
Losses mermaid_losses(std::string_view text, const std::string& file, const std::string& diagram);
Losses scxml_losses(std::string_view text, const std::string& file);

}  // namespace evochart::hsm
