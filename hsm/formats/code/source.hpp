// Puts a generated file together. A language's skeleton (skeletons.hpp) is a template with gaps
// such as `$functions$`, and a part is the text that fills one gap for a given chart.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "hsm/formats/code/plan.hpp"
#include "hsm/formats/code/printer.hpp"

namespace evochart::hsm::code {

/// Every language gets these parts: `chart` (the notation, as a comment), `example` (an event),
/// `functions`, `act` (a statement for each channel), `max_steps`, `max_waiting_sends`, and the
/// counts `regions`, `timers`, `histories` and `sequences`.
class Source {
 public:
  using Words = std::vector<std::string>;

  /// All three must outlive it. A machine's functions are indented `depth` times.
  Source(const Chart& chart, const Identifiers& names, Printer& printer, std::size_t depth);

  const Plan& plan() const { return plan_; }
  std::string& part(const std::string& name) { return parts_[name]; }

  /// Makes the parts `State`, `Event`, `Activity`, `Channel`, `Label`, `Timer`, `History`,
  /// `Sequence` and `Transition`.
  void add_enums(const std::function<std::string(Sort, const Words& constants)>& declare);
  /// Makes `parents`, `lasts` and `region_of`, which are by state, and `state_names`, `event_names`
  /// and `activity_names`. `declare` gets the name of the part and of its items' type.
  void add_tables(const std::function<std::string(const std::string& name, const std::string& type,
                                                  const Words& items)>& declare);
  /// Makes `host`, with each kind of method under a title. `act` is what calls the activities.
  void add_host(const std::string& indent, std::string_view act,
                const std::function<std::string(Sort, const std::string& word)>& declare);
  /// A line for each name, which stands in a comment beside an identifier that differs from it.
  std::string declarations(
      Sort sort, const Names& names,
      const std::function<std::string(const std::string& word)>& declare) const;
  /// `open`, the items and `close`: on one line if they fit, else one a line.
  std::string listing(const std::string& indent, const std::string& open, const Words& items,
                      const std::string& close) const;

  /// In a skeleton, `$name$` stands for a part; one that opens a line brings its own line ends.
  /// The lines between `@if a b` and `@else` or `@end` are kept if the chart needs `a` or `b`: a
  /// function that the plan calls, a helper of the printer's, `regions`, `eventless`, `timers`,
  /// `activities` or `variables`.
  std::string fill(std::initializer_list<std::string_view> skeleton) const;

 private:
  void add_functions(std::size_t depth);
  std::set<std::string> needs() const;
  std::string fill_line(std::string_view line) const;

  const Chart& chart_;
  const Index& index_;
  const Identifiers& names_;
  Printer& printer_;
  Plan plan_;
  std::map<std::string, std::string> parts_;
};

}  // namespace evochart::hsm::code
