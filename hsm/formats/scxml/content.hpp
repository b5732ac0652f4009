// Reads what stands inside SCXML's states: executable content, expressions and delays.
#pragma once

#include <functional>
#include <initializer_list>
#include <set>

#include "hsm/formats/scxml/tree.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm::scxml {

std::vector<std::string_view> words(std::string_view text);

class ContentReader {
 public:
  /// `ours` says that evochart wrote the document, so names are escaped as in names.hpp and a <log>
  /// may stand for a host's action.
  ContentReader(std::string file, Reading& reading, bool ours)
      : file_(std::move(file)), reading_(reading), ours_(ours) {}

  /// All that the document declares, to be filled in before any content is read.
  std::set<std::string> states;
  std::set<std::string> variables;
  std::set<std::string, std::less<>> timer_events;
  std::set<std::string> senses;
  std::set<std::string> numbers;
  bool has_tick_length = false;

  /// The chart's name for one that the document spells.
  std::string name(std::string_view spelt) const;
  /// Refuses one that belongs to a timer.
  std::string event(const Element& element, std::string_view spelt) const;

  void read_actions(const Element& parent, std::vector<Action>& actions);
  /// When only structure is read, one that we cannot evaluate becomes a guard named by its text.
  Expression condition(const Element& element, std::string_view text);
  /// Of <data> or <assign>: its `expr`, or else its text.
  Expression value(const Element& element);
  /// In seconds if the document gives a tick length. Otherwise a millisecond is a tick.
  Delay delay(const Element& send) const;

  /// Refuses a misspelling of one of `known`, which would otherwise pass unseen.
  void check_attributes(const Element& element, std::initializer_list<const char*> known) const;
  /// Passes over an element of another tool, and refuses one of SCXML's.
  void skip(const Element& element, const Element& parent);

  [[noreturn]] void fail(const Element& element, std::string message) const;
  void note(const Element& element, std::string_view message);
  /// Runs `read`. When only structure is read, its failure becomes a note, and false is returned.
  bool attempt(const Element& element, const std::function<void()>& read);

 private:
  Location locate(const Element& element) const;
  bool is_declared(const std::string& name) const;
  bool needs_doubles(const Expression& value) const;
  Expression expression(const Element& element, std::string_view text, bool is_condition);
  void resolve(const Element& element, Expression& expression, bool may_be_guard) const;
  std::string literal(const Element& element, const std::string& attribute) const;
  std::string required(const Element& element, const std::string& attribute) const;
  Action assignment(const Element& element, std::string_view variable, Expression value) const;

  void read_action(const Element& element, const Element& parent, std::vector<Action>& actions);
  Action read_branch(const Element& element);
  Action read_send(const Element& element);
  Action read_log(const Element& element) const;
  Action read_statement(const Element& script, std::string_view text);

  std::string file_;
  Reading& reading_;
  bool ours_;
  std::uint32_t branch_depth_ = 0;
  std::size_t script_bytes_ = 0;
};

}  // namespace evochart::hsm::scxml
