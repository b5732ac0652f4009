// The part of a Printer that GDScript and Python share: blocks by indentation, and words for logic.
#pragma once

#include "hsm/formats/code/printer.hpp"

namespace evochart::hsm::code {

class IndentPrinter : public Printer {
 protected:
  /// Sets the syntax of comments, of the ends of statements, and of `not`, `and` and `or`.
  IndentPrinter(const Chart& chart, const Identifiers& names, Syntax syntax);

  /// `head`, a colon, and the body one level further in.
  void suite(std::size_t depth, const std::string& head, const Block& body);
  /// Adds `pass` if the body gave no statement.
  void pass_if_idle(const Block& body, std::size_t depth);

  void branch(const Statement& branch, std::size_t depth) override;
};

/// Such as `{"speed": 0.8}`.
std::string argument_dictionary(const Chart& chart, const Activity& activity, Printer& printer);

}  // namespace evochart::hsm::code
