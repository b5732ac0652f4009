#include "hsm/snapshot.hpp"

#include <fmt/format.h>

#include "hsm/error.hpp"
#include "hsm/formats/json/exact_json.hpp"

namespace evochart::hsm {
namespace {

constexpr int snapshot_version = 1;

Snapshot snapshot_from(const ExactJson& document) {
  Snapshot snapshot;
  document.at("now").get_to(snapshot.now);
  document.at("active").get_to(snapshot.active);
  document.at("histories").get_to(snapshot.histories);
  for (const ExactJson& timer : document.at("timers").get_ref<const ExactJson::array_t&>()) {
    snapshot.timers.push_back({timer.at("state"), timer.at("after"), timer.at("remaining")});
  }
  for (const ExactJson& send : document.at("sends").get_ref<const ExactJson::array_t&>()) {
    snapshot.sends.push_back({send.at("event"), send.at("label"), send.at("remaining")});
  }
  document.at("variables").get_to(snapshot.variables);
  document.at("sequences").get_to(snapshot.sequences);
  if (document.contains("spare_seconds")) {
    document.at("spare_seconds").get_to(snapshot.spare_seconds);
  }
  return snapshot;
}

}  // namespace

std::string write_snapshot(const Snapshot& snapshot) {
  ExactJson document = {{"version", snapshot_version},     {"now", snapshot.now},
                        {"active", snapshot.active},       {"histories", snapshot.histories},
                        {"timers", ExactJson::array()},    {"sends", ExactJson::array()},
                        {"variables", snapshot.variables}, {"sequences", snapshot.sequences}};
  for (const auto& [state, after, remaining] : snapshot.timers) {
    document["timers"].push_back({{"state", state}, {"after", after}, {"remaining", remaining}});
  }
  for (const auto& [event, label, remaining] : snapshot.sends) {
    document["sends"].push_back({{"event", event}, {"label", label}, {"remaining", remaining}});
  }
  if (snapshot.spare_seconds != 0) document["spare_seconds"] = snapshot.spare_seconds;
  try {
    return document.dump();
  } catch (const ExactJson::type_error&) {
    throw InputError("this machine cannot be saved as JSON: a name in its chart is not UTF-8");
  }
}

Snapshot read_snapshot(std::string_view text) {
  try {
    const ExactJson document = ExactJson::parse(text);
    if (document.at("version").get<int>() == snapshot_version) return snapshot_from(document);
  } catch (const ExactJson::exception& error) {
    throw InputError(fmt::format("this is not a saved machine: {}", error.what()));
  }
  throw InputError("this machine was saved by a newer release of evochart");
}

}  // namespace evochart::hsm
