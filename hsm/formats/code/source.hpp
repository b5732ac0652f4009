// Puts a generated file together. A language's skeleton (skeletons.hpp) is a template with gaps
// such as `$functions$`, and a part is the text that fills one gap for a given chart.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/code/plan.hpp"
#include "hsm/formats/code/printer.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::hsm::code {

/// Every language gets these parts: `chart` (the notation, as a comment), `class`, `example` (an
/// event), `root`, `functions`, the bodies `start`, `act` and `activity`, the condition `finished`,
/// the constants `max_steps`, `max_waiting_sends`, `max_delay`, `tick_seconds` and `tick_slack`,
/// and the counts `regions`, `timers`, `histories` and `sequences`.
class Source {
 public:
  using Words = std::vector<std::string>;

  /// The first three must outlive it. A machine's functions are indented `depth` times. Throws
  /// InputError if the chart lacks a declaration that a world would have given it.
  Source(const Chart& chart, const Identifiers& names, Printer& printer, std::size_t depth,
         Notes& notes);

  const Plan& plan() const { return plan_; }
  std::string& part(const std::string& name) { return parts_[name]; }

  /// Makes the parts `State`, `Event`, `Activity`, `Channel` and `Label`, and `private_enums` with
  /// those of the rest that the chart needs.
  void add_enums(const std::function<std::string(Sort, const Words& constants)>& declare);
  /// Makes `parents`, `lasts` and `region_of`, which are by state, and `state_names`, `event_names`
  /// and `activity_names`. `declare` gets the name of the part and of its items' type.
  void add_tables(const std::function<std::string(const std::string& name, const std::string& type,
                                                  const Words& items)>& declare);
  /// Makes `host`, with each kind of method under a title. `act` is what calls the activities.
  /// `declare` gets the method's name, and its parameters with their names as identifiers.
  void add_host(
      const std::string& indent, std::string_view act,
      const std::function<std::string(Sort, const std::string&, const Parameters&)>& declare);
  /// Makes `numbers`, a line for each named number.
  void add_numbers(const std::function<std::string(const std::string& word, bool is_whole,
                                                   const std::string& value)>& declare);
  /// A line for each name, which stands in a comment beside an identifier that differs from it.
  std::string declarations(
      Sort sort, const Names& names,
      const std::function<std::string(const std::string& word, std::uint32_t id)>& declare) const;
  /// `open`, the items and `close`: on one line if they fit, else with the items on lines between.
  std::string listing(const std::string& indent, const std::string& open, const Words& items,
                      const std::string& close) const;

  /// In a skeleton, `$name$` stands for a part. One that is alone on its line brings its own line
  /// ends, and is indented further by what stands before it.
  ///
  /// The lines between `@if a b` and `@else` or `@end` are kept if the chart needs `a` or `b`, and
  /// those after `@unless a b` if it needs neither. A need is a function that the plan calls, a
  /// helper of the printer's, or one of the features that needs() lists.
  std::string fill(std::initializer_list<std::string_view> skeleton) const;

 private:
  void add_functions();
  std::set<std::string> needs() const;
  std::string fill_line(std::string_view line) const;

  const Chart& chart_;
  const Index& index_;
  const Identifiers& names_;
  Printer& printer_;
  Plan plan_;
  std::string indent_;  // of a function
  std::map<std::string, std::string> parts_;
};

}  // namespace evochart::hsm::code
