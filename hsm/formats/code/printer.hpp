// Writes the functions of a plan (plan.hpp) as source text. Each target language has a subclass.
#pragma once

#include <array>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "hsm/formats/code/plan.hpp"

namespace evochart::hsm::code {

/// The differences between languages that a string or a flag can express. The defaults are those of
/// C's family.
struct Syntax {
  std::string indent;
  std::string comment = "//";
  std::string end = ";";  // of a statement
  std::array<std::string, 2> truths = {"false", "true"};
  std::string negation = "!";
  std::string all = " && ";
  std::string any = " || ";
  std::string scope = ".";  // between an enum and its constant
  std::string before_variable;
  std::string after_variable;
  std::string before_number;  // a named one
  std::string least_integer;
  std::string to_double;  // stands before a value in brackets
  /// The same, for a sum or a product that a compiler might otherwise fuse or reorder.
  std::string rounding;
  std::string absent = "null";
  std::string leaf;
  /// The enums, by Sort.
  std::array<std::string, 9> types = {"State",      "Event", "Activity", "Channel", "Timer",
                                      "Transition", "Label", "Sequence", "History"};
  /// Whether the host is a member of the machine, and so no function's parameter.
  bool keeps_host = true;
  /// Whether a sense that is not finite throws. If not, it makes its condition false.
  bool throws = false;
  /// Whether the functions that enter and exit one state have no blank line between them.
  bool groups_functions = true;
  PlanOptions plan;
};

class Printer {
 public:
  /// The width that lines keep to where they can.
  static constexpr std::size_t columns = 100;

  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  virtual ~Printer() = default;

  virtual std::string function(const Function& function) = 0;
  /// Whole lines.
  std::string statements(const Block& body, std::size_t depth);
  /// Text that the language reads as exactly that double.
  virtual std::string literal(double value) const;
  virtual std::string string(std::string_view text) const = 0;
  bool is_whole(std::uint32_t number) const { return whole_[number]; }
  const Syntax& syntax() const { return syntax_; }
  const std::string& type(Sort sort) const {
    return syntax_.types.at(static_cast<std::size_t>(sort));
  }
  std::string symbol(Sort sort, std::uint32_t id) const;
  virtual std::string variable(VariableId id) const;
  std::string comment(std::string_view text) const;
  /// `nested` asks for brackets round an operator's result.
  std::string term(const Term& term, bool nested = false);
  /// The helpers that the functions so far call.
  const std::set<std::string>& helpers() const { return helpers_; }

 protected:
  using Combine = std::function<std::string(const std::string& left)>;

  /// The names must outlive it.
  Printer(const Chart& chart, const Identifiers& names, Syntax syntax);

  virtual void branch(const Statement& branch, std::size_t depth) = 0;
  virtual void select(const Statement& select, std::size_t depth) = 0;
  virtual std::string function_name(const std::string& name) const = 0;
  virtual std::string parameter_name(const std::string& name) const { return name; }
  virtual std::string list(const std::string& items) = 0;
  virtual std::string choice(const std::string& test, const std::string& yes,
                             const std::string& no) const = 0;
  virtual std::string arithmetic(Expression::Kind kind, const std::string& left,
                                 const std::string& right, bool nested) = 0;
  /// 0 or 1, though a host's guard may give any value that the language takes as true or false.
  virtual std::string as_number(const std::string& truth) = 0;
  virtual std::string call_host(Sort /*sort*/, const std::string& method,
                                const std::string& arguments) {
    return "host." + method + "(" + arguments + ")";
  }
  /// The sense's value as a double, checked to be finite.
  virtual std::string read_sense(const Expression& sense);
  /// Makes `left` be evaluated before the other operand, which `combine` joins to it. It is used
  /// where both ask a guard, and so the host could notice the order.
  virtual std::string left_first(const std::string& left, const Combine& combine) {
    return combine(left);
  }

  /// Puts the body in `lines_`, and the parameters that it reads in `used_parameters_`.
  void start_function(const Function& function, std::size_t depth);
  void block(const Block& block, std::size_t depth);
  void line(std::size_t depth, const std::string& text);
  static std::string bracketed(const std::string& text, bool nested);
  static std::string infix(Expression::Kind kind, const std::string& left,
                           const std::string& right);

  const Identifiers& names_;
  std::vector<std::string> lines_;
  std::set<std::string> used_parameters_;
  std::set<std::string> helpers_;

 private:
  std::string terms(const Term& term, std::string_view separator, bool nested);
  std::string condition(const Expression& expression, bool nested);
  std::string quantity(const Expression& expression, bool nested);
  std::string in_doubles(const Expression& expression, bool nested);
  std::string named(std::uint32_t number, bool as_double) const;
  std::string binary(const Expression& expression, bool nested);
  std::string host_call(Sort sort, std::uint32_t id, const std::string& arguments = "");
  void choose_among(const Statement& statement, std::size_t depth);

  Syntax syntax_;
  std::vector<bool> whole_;  // by named number
};

}  // namespace evochart::hsm::code
