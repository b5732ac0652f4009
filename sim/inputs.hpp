// The files that a run depends on. Whatever is read through here is stored with the run.
#pragma once

#include <map>
#include <string>

#include "hsm/formats/text.hpp"

namespace evochart::sim {

struct Inputs {
  /// Bytes by path. A resumed run fills this in first, and so never needs the originals.
  /// A path has / between its folders on every system, so that a run resumes on any other.
  std::map<std::string, std::string> files;

  /// Goes to the disk only for a path not yet in `files`.
  const std::string& read(const std::string& path, const Location& asked_at) {
    if (const auto known = files.find(path); known != files.end()) return known->second;
    return files.emplace(path, hsm::read_file(path, asked_at)).first->second;
  }
};

}  // namespace evochart::sim
