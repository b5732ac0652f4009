#include "app/cluster/rank_group.hpp"

#include <utility>

#include <fmt/format.h>

#include "evolve/results/assessment.hpp"

namespace evochart::app {
namespace {

// The last byte of each message. Before it come results, or else the text of an error.
enum class RankNews : char { results, stopped, bad_input, failed };

std::string with_news(std::string text, RankNews news) {
  text += static_cast<char>(news);
  return text;
}

std::string parting_message(const std::exception_ptr& error) {
  try {
    if (error) std::rethrow_exception(error);
    return with_news({}, RankNews::stopped);
  } catch (const evolve::Interrupted&) {
    return with_news({}, RankNews::stopped);
  } catch (const InputError& cause) {
    return with_news(cause.what(), RankNews::bad_input);
  } catch (const std::exception& cause) {
    return with_news(cause.what(), RankNews::failed);
  }
}

}  // namespace

std::vector<std::string> RankGroup::exchange(const std::string& message) {
  // Whatever throws below does so on every rank that has not left.
  ended_ = true;
  const std::clock_t before = std::clock();
  auto messages = link_.gather(with_news(message, RankNews::results), give_up_);
  exchanging_ += std::clock() - before;
  if (!messages) throw evolve::Interrupted();
  for (std::size_t from = 0; from < messages->size(); ++from) {
    std::string& text = (*messages)[from];
    bytes_ += text.size();
    const auto news = static_cast<RankNews>(text.back());
    text.pop_back();
    if (news == RankNews::results) continue;
    if (news == RankNews::stopped) throw evolve::Interrupted();
    if (news == RankNews::bad_input) throw InputError(fmt::format("rank {}: {}", from, text));
    throw std::runtime_error(fmt::format("rank {}: {}", from, text));
  }
  ++exchanges_;
  ended_ = false;
  return std::move(*messages);
}

void RankGroup::leave(const std::exception_ptr& error) {
  if (!std::exchange(ended_, true)) link_.gather(parting_message(error), give_up_);
}

std::string RankGroup::traffic() const {
  return fmt::format("{} exchanges of {} bytes in all; rank {} computed for {:.3f} s", exchanges_,
                     bytes_, rank(),
                     static_cast<double>(std::clock() - began_ - exchanging_) / CLOCKS_PER_SEC);
}

}  // namespace evochart::app
