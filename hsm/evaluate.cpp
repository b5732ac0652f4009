#include "hsm/evaluate.hpp"

namespace evochart::hsm {

[[gnu::noinline]] double apply_in_doubles(Expression::Kind kind, double left, double right) {
  using enum Expression::Kind;
  switch (kind) {
    case multiply:
      return left * right;
    case add:
      return left + right;
    case subtract:
      return left - right;
    case less:
      return left < right ? 1 : 0;
    case less_equal:
      return left <= right ? 1 : 0;
    case greater:
      return left > right ? 1 : 0;
    case greater_equal:
      return left >= right ? 1 : 0;
    case equal:
      return left == right ? 1 : 0;
    default:
      return left != right ? 1 : 0;
  }
}

}  // namespace evochart::hsm
