// The ranks as the group that makes one search. Whichever leaves first ends it for all, and says
// why.
#pragma once

#include <ctime>
#include <exception>

#include "app/cluster/link.hpp"
#include "evolve/scoring/process_group.hpp"

namespace evochart::app {

class RankGroup final : public evolve::ProcessGroup {
 public:
  /// Once `give_up` is set, a rank that does not answer is no longer waited for.
  RankGroup(Link& link, const std::atomic<bool>* give_up) : link_(link), give_up_(give_up) {}

  std::size_t rank() const override { return link_.rank(); }
  std::size_t size() const override { return link_.size(); }
  /// Throws the like of what another rank left with, or Interrupted if it left with no error.
  std::vector<std::string> exchange(const std::string& message) override;

  /// Every rank calls this once. It stands in for the exchange that the others make next.
  void leave(const std::exception_ptr& error = nullptr);

  /// A line on the messages so far, and on the processor time spent outside them.
  std::string traffic() const;

 private:
  Link& link_;
  const std::atomic<bool>* give_up_;
  bool ended_ = false;
  std::uint64_t exchanges_ = 0;
  std::uint64_t bytes_ = 0;
  std::clock_t began_ = std::clock();
  std::clock_t exchanging_ = 0;
};

}  // namespace evochart::app
