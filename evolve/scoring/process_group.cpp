#include "evolve/scoring/process_group.hpp"

#include "evolve/scoring/packet.hpp"
#include "evolve/scoring/workers.hpp"

namespace evochart::evolve {

void share_tasks(ProcessGroup* group, Workers& workers, std::size_t count,
                 const std::function<void(std::size_t)>& make,
                 const std::function<std::string(std::size_t)>& text_of,
                 const std::function<void(std::size_t, std::string_view)>& take) {
  if (group == nullptr) return workers.for_all(count, make);
  const std::size_t rank = group->rank();
  const std::size_t members = group->size();
  std::vector<std::string> own((count + members - 1 - rank) / members);
  workers.for_all(own.size(), [&](std::size_t turn) {
    make(turn * members + rank);
    own[turn] = text_of(turn * members + rank);
  });
  std::string message;
  for (const std::string& text : own) pack_text(message, text);
  const std::vector<std::string> messages = group->exchange(message);

  std::vector<Unpacker> packets(messages.begin(), messages.end());
  std::vector<std::string_view> texts(count);
  for (std::size_t i = 0; i < count; ++i) texts[i] = packets[i % members].text();
  workers.for_all(count, [&](std::size_t i) {
    if (i % members != rank) take(i, texts[i]);
  });
}

}  // namespace evochart::evolve
