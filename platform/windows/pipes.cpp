#include "platform/windows/pipes.hpp"

namespace evochart::platform {

Pipe::Pipe(Direction direction, Handle& far_end)
    : event_(CreateEventW(nullptr, TRUE, FALSE, nullptr)) {
  const bool reads = direction == Direction::from_child;
  const std::wstring name = LR"(\\.\pipe\evochart-)" + wide(unique_name());
  const auto size = static_cast<DWORD>(bytes_.size());
  pipe_.reset(CreateNamedPipeW(name.c_str(),
                               (reads ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND) |
                                   FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                               PIPE_REJECT_REMOTE_CLIENTS, 1, size, size, 0, nullptr));
  if (pipe_) {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    // Some languages' runtimes ask about their streams, or set their modes.
    const DWORD access =
        reads ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
    far_end.reset(CreateFileW(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  }
  if (event_ && pipe_ && far_end) return;
  throw std::system_error(last_error(), "cannot start a program");
}

// Once the child's end is closed nothing starts, and so nothing is waited for.
void Pipe::note_start(BOOL done) { is_busy_ = done != 0 || GetLastError() == ERROR_IO_PENDING; }

DWORD Pipe::finish() {
  if (!std::exchange(is_busy_, false)) return 0;
  if (!HasOverlappedIoCompleted(&operation_)) CancelIoEx(pipe_.get(), &operation_);
  DWORD count = 0;
  return GetOverlappedResult(pipe_.get(), &operation_, &count, TRUE) != 0 ? count : 0;
}

void Pipe::begin_read() {
  operation_ = {};
  operation_.hEvent = event_.get();
  note_start(ReadFile(pipe_.get(), bytes_.data(), static_cast<DWORD>(bytes_.size()), nullptr,
                      &operation_));
}

// No read is left under way, as Windows calls it off if the thread that began it ends.
bool Pipe::end_read(std::string& text) {
  const DWORD count = finish();
  text.append(bytes_.data(), count);
  return count > 0;
}

void Pipe::write_some(std::string_view& input) {
  if (input.empty() || (is_busy_ && !HasOverlappedIoCompleted(&operation_))) return;
  finish();
  const std::size_t size = input.copy(bytes_.data(), bytes_.size());
  operation_ = {};
  operation_.hEvent = event_.get();
  note_start(WriteFile(pipe_.get(), bytes_.data(), static_cast<DWORD>(size), nullptr, &operation_));
  if (is_busy_) input.remove_prefix(size);
}

void Pipe::close() {
  finish();
  pipe_.reset();
}

}  // namespace evochart::platform
