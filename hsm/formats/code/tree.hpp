// The terms, statements and functions of generated code, in no particular language.
#pragma once

#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "hsm/formats/code/identifiers.hpp"

namespace evochart::hsm::code {

struct Term {
  enum class Kind : std::uint8_t {
    truth,       // `value`
    number,      // `value`
    real,        // the double whose bits are `value`
    named,       // the named number `value`, which is whole
    named_real,  // the named number `value`, as a double
    text,        // `name`, as a string
    absent,      // an argument that is not given
    leaf,        // the deepest active state of a chart without regions
    symbol,      // the constant `value` of `sort`
    parameter,   // `name`
    condition,   // whether `expression` holds
    quantity,    // the value of `expression`
    call,        // the machine's function `name`, with `operands`
    host_call,   // the host's method `value` of `sort`, with `operands`
    list,        // of `operands`
    negation,
    equality,
    all,
    any,
    choice,  // the second operand if the first holds, else the third
  };

  Kind kind = Kind::truth;
  std::uint64_t value = 0;
  Sort sort = Sort::state;
  std::string name;
  std::vector<Term> operands;
  const Expression* expression = nullptr;  // points into the chart

  bool is(bool truth) const { return kind == Kind::truth && (value != 0) == truth; }
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind : std::uint8_t {
    comment,  // `text`, which may hold anything
    run,      // `term`
    give,     // returns `term`
    stop,     // returns nothing
    assign,   // `term` to the variable `id`
    branch,   // `body` if `term` holds, else `otherwise`
    select,   // of the options in `body`, the one that lists the value of `term`, else `otherwise`
    option,   // `body`, for the symbols in the list `term`
  };

  Kind kind = Kind::run;
  Term term;
  Block body;
  Block otherwise;
  std::string text;
  std::uint32_t id = none;
};

struct Function {
  enum class Result : std::uint8_t { nothing, truth, state };

  std::string name;
  Result result = Result::nothing;
  /// Each is "host", or is named after its type: "state", "event", "timer" and so on.
  std::vector<std::string> parameters;
  Block body;
};

inline Term truth(bool value) { return {Term::Kind::truth, value ? 1U : 0U}; }
inline Term number(std::uint64_t value) { return {Term::Kind::number, value}; }
inline Term real(double value) { return {Term::Kind::real, std::bit_cast<std::uint64_t>(value)}; }
inline Term symbol(Sort sort, std::uint32_t id) { return {Term::Kind::symbol, id, sort}; }
inline Term state_symbol(StateId id) { return symbol(Sort::state, id); }
inline Term parameter(std::string name) {
  return {.kind = Term::Kind::parameter, .name = std::move(name)};
}
inline Term host() { return parameter("host"); }
inline Term call(std::string name, std::vector<Term> operands = {}) {
  return {.kind = Term::Kind::call, .name = std::move(name), .operands = std::move(operands)};
}
inline Term is_active(StateId id) { return call("is_active", {state_symbol(id)}); }
/// Whether `id` was active when `owner` was last left.
inline Term was_active(StateId owner, StateId id) {
  return call("was_active", {symbol(Sort::history, owner), state_symbol(id)});
}
inline Term compose(Term::Kind kind, std::vector<Term> operands) {
  return {.kind = kind, .operands = std::move(operands)};
}
inline Term negation(Term term) { return compose(Term::Kind::negation, {std::move(term)}); }

/// Joins terms that have no effects by `all` or `any`, leaving out what is constant.
inline Term join(Term::Kind kind, std::vector<Term> terms) {
  const bool neutral = kind == Term::Kind::all;
  std::erase_if(terms, [&](const Term& term) { return term.is(neutral); });
  for (const Term& term : terms) {
    if (term.is(!neutral)) return term;
  }
  if (terms.size() > 1) return compose(kind, std::move(terms));
  return terms.empty() ? truth(neutral) : terms.front();
}

inline Statement comment(std::string text) {
  return {.kind = Statement::Kind::comment, .text = std::move(text)};
}
inline Statement run(Term term) { return {Statement::Kind::run, std::move(term)}; }
inline Statement give(Term term) { return {Statement::Kind::give, std::move(term)}; }
inline Statement branch(Term condition, Block body, Block otherwise = {}) {
  return {Statement::Kind::branch, std::move(condition), std::move(body), std::move(otherwise)};
}
inline Statement select(Term subject, Block options, Block otherwise = {}) {
  return {Statement::Kind::select, std::move(subject), std::move(options), std::move(otherwise)};
}
inline Statement option(Sort sort, const std::vector<std::uint32_t>& ids, Block body) {
  Term labels{Term::Kind::list};
  for (const std::uint32_t id : ids) labels.operands.push_back(symbol(sort, id));
  return {Statement::Kind::option, std::move(labels), std::move(body)};
}

inline void append(Block& block, Block more) {
  for (Statement& statement : more) block.push_back(std::move(statement));
}
inline bool returns(const Block& block) {
  return !block.empty() && block.back().kind == Statement::Kind::give;
}

}  // namespace evochart::hsm::code
