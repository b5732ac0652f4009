// The part of a Printer that C++ and C# share: braces, `if`, `switch`, `?:` and arithmetic.
#pragma once

#include "hsm/formats/code/printer.hpp"

namespace evochart::hsm::code {

class BracePrinter : public Printer {
 protected:
  using Printer::Printer;

  /// A member function whose body has just been printed.
  std::string definition(const std::string& head, const Block& body) const;

 private:
  void branch(const Statement& branch, std::size_t depth) override;
  void select(const Statement& select, std::size_t depth) override;
  std::string choice(const std::string& test, const std::string& yes,
                     const std::string& no) const override;
  // By helpers that wrap round, where an operator might overflow.
  std::string arithmetic(Expression::Kind kind, const std::string& left, const std::string& right,
                         bool nested) override;
  std::string as_number(const std::string& truth) override;

  std::string helper(const std::string& name, const std::string& arguments);
  std::size_t margin(std::size_t depth) const { return depth * syntax().indent.size(); }
};

}  // namespace evochart::hsm::code
