// The table of chart formats, and reading a chart in whichever of them its file is.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// What a reader dropped or doubts, or what a format could not hold: one sentence each.
using Notes = std::vector<std::string>;

/// The options for reading one file, and the notes that the reader leaves.
struct Reading {
  /// Drop what a chart cannot hold, with a note, where it would otherwise be refused. The result is
  /// fit to draw, and may not behave as the document does.
  bool structure_only = false;
  Notes notes;
  /// Picks one state diagram of a Mermaid document: its number from 1, its title or its heading.
  std::string diagram = {};
};

struct Format {
  /// As `show --format` takes it.
  std::string name;
  /// Lower case, with the dot. A new file takes the first.
  std::vector<std::string> extensions;
  /// Takes decoded text. Null if the format is only written.
  Chart (*read)(std::string_view text, const std::string& file, Reading& reading) = nullptr;
  std::string (*write)(const Chart& chart, Notes& notes) = nullptr;
  /// Whether a file with no known extension, such as a pipe, is in this format. May be null.
  bool (*recognises)(std::string_view text) = nullptr;
};

std::span<const Format> formats();

/// Throws InputError for an unknown name.
const Format& format_named(std::string_view name);

/// The format that reads a file of this name, whatever the case of its extension; else null.
const Format* format_of_file(std::string_view file);

/// Decodes a file's bytes and reads them in the format of its extension, else of its content.
Chart read_chart(std::string_view bytes, const std::string& file, Reading& reading);
Chart read_chart(std::string_view bytes, const std::string& file);

}  // namespace evochart::hsm
