// A child is born inside a job object, and so is all that it starts. Windows kills a job's
// processes when its last handle closes, which is ours, however our process ends.
#include "platform/process.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "platform/windows/command_line.hpp"
#include "platform/windows/pipes.hpp"
#include "platform/windows/win32.hpp"
// It needs windows.h first.
#include <shellapi.h>

namespace evochart::platform {
namespace {

[[noreturn]] void refuse_start() {
  throw std::system_error(last_error(), "cannot start a program");
}

bool has_extension(const std::filesystem::path& file, const wchar_t* extension) {
  return _wcsicmp(file.extension().c_str(), extension) == 0;
}

bool is_batch_file(const std::filesystem::path& file) {
  return has_extension(file, L".bat") || has_extension(file, L".cmd");
}

// As a shell does, this tries the extensions of programs. Empty if there is no such file.
std::filesystem::path program_at(const std::filesystem::path& named) {
  for (const wchar_t* extension : {L".exe", L".cmd", L".bat", L""}) {
    std::filesystem::path file = named.native() + extension;
    // Not is_regular_file(), which fails on the aliases that stand for the Store's programs.
    const DWORD kind = GetFileAttributesW(file.c_str());
    if (kind == INVALID_FILE_ATTRIBUTES || (kind & FILE_ATTRIBUTE_DIRECTORY) != 0) continue;
    return absolute(file).make_preferred();
  }
  return {};
}

// CreateProcess() would look in our own folder and the current one before the PATH.
std::filesystem::path program_on_path(const std::string& name) {
  std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
  path.resize(GetEnvironmentVariableW(L"PATH", path.data(), UNICODE_STRING_MAX_CHARS));
  std::erase(path, L'"');
  std::wistringstream folders(path);
  for (std::wstring folder; std::getline(folders, folder, L';');) {
    if (folder.empty()) continue;
    std::filesystem::path file = program_at(std::filesystem::path(folder) / wide(name));
    if (file.has_extension()) return file;
  }
  return {};
}

// What a process is born with: a job, and of our handles only its three streams. Otherwise two
// children that start at once would each hold the other's pipes open.
class Inheritance {
 public:
  Inheritance(HANDLE job, std::array<HANDLE, 3> streams) : job_(job), streams_(streams) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    storage_.resize(size);
    startup_.StartupInfo.cb = sizeof startup_;
    startup_.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup_.StartupInfo.hStdInput = streams_[0];
    startup_.StartupInfo.hStdOutput = streams_[1];
    startup_.StartupInfo.hStdError = streams_[2];
    startup_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage_.data());
    if (InitializeProcThreadAttributeList(startup_.lpAttributeList, 2, 0, &size) == 0) {
      refuse_start();
    }
    add(PROC_THREAD_ATTRIBUTE_JOB_LIST, &job_, sizeof job_);
    add(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams_.data(), sizeof streams_);
  }
  Inheritance(const Inheritance&) = delete;
  Inheritance& operator=(const Inheritance&) = delete;
  ~Inheritance() { DeleteProcThreadAttributeList(startup_.lpAttributeList); }

  STARTUPINFOW* startup() { return &startup_.StartupInfo; }

 private:
  void add(DWORD_PTR kind, void* value, std::size_t size) const {
    if (UpdateProcThreadAttribute(startup_.lpAttributeList, 0, kind, value, size, nullptr,
                                  nullptr) == 0) {
      refuse_start();
    }
  }

  HANDLE job_;
  std::array<HANDLE, 3> streams_;
  std::vector<std::byte> storage_;
  STARTUPINFOEXW startup_{};
};

Handle new_job() {
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  if (job == nullptr) refuse_start();
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // The second keeps a crashed program from waiting on a dialogue box.
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return Handle(job);
}

// Gives an Ending if the program cannot be started.
std::optional<Ending> start_program(std::vector<std::string> command,
                                    const std::filesystem::path& folder, Inheritance& inheritance,
                                    Handle& process) {
  const auto missing = make_error_code(std::errc::no_such_file_or_directory);
  if (std::error_code ignored; !is_directory(folder, ignored)) {
    return Ending{.kind = Ending::Kind::no_folder, .cause = missing};
  }
  const std::filesystem::path named = wide(command.front());
  const std::filesystem::path program =
      named.has_parent_path() ? program_at(folder / named) : program_on_path(command.front());
  Ending failed{.kind = Ending::Kind::not_started, .cause = missing};
  if (program.empty()) return failed;
  const std::u8string spelt = program.u8string();
  command.front().assign(spelt.begin(), spelt.end());
  const std::optional<std::string> line = command_line(command, is_batch_file(program));
  failed.cause = make_error_code(std::errc::invalid_argument);
  if (!line) return failed;
  std::wstring text = wide(*line);
  PROCESS_INFORMATION started{};
  // With a hidden console of its own, the program is out of the reach of our Ctrl-C.
  if (CreateProcessW(program.c_str(), text.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW, nullptr,
                     absolute(folder).c_str(), inheritance.startup(), &started) == 0) {
    failed.cause = last_error();
    return failed;
  }
  CloseHandle(started.hThread);
  process.reset(started.hProcess);
  return std::nullopt;
}

Ending ending_of(const Handle& process) {
  constexpr DWORD first_exception = 0xC000'0000;
  DWORD code = 0;
  GetExitCodeProcess(process.get(), &code);
  if (code < first_exception || code > 0xCFFF'FFFF) {
    return {.kind = Ending::Kind::exited, .status = static_cast<int>(code)};
  }
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "exception 0x%08lX", code);
  return {.killed_by = text.data()};
}

}  // namespace

struct ChildProcess::Native {
  Handle job = new_job();
  Handle process;
  std::optional<Ending> ending;
  // The child's ends, which we hold only until it has started.
  std::array<Handle, 3> far_ends;
  Pipe input{Pipe::Direction::to_child, far_ends[0]};
  Pipe output{Pipe::Direction::from_child, far_ends[1]};
  Pipe errors{Pipe::Direction::from_child, far_ends[2]};
};

ChildProcess::ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder)
    : native_(std::make_unique<Native>()) {
  Native& own = *native_;
  Inheritance inheritance(own.job.get(),
                          {own.far_ends[0].get(), own.far_ends[1].get(), own.far_ends[2].get()});
  own.ending = start_program(std::move(command), folder, inheritance, own.process);
  for (Handle& end : own.far_ends) end.reset();
}

ChildProcess::~ChildProcess() { kill(); }

std::optional<Ending> ChildProcess::exchange(std::string_view& input, std::string& output,
                                             std::string& errors,
                                             std::chrono::milliseconds patience) {
  Native& own = *native_;
  if (own.ending) {
    read_errors(errors);
    own.output.begin_read();
    return own.output.end_read(output) ? std::nullopt : own.ending;
  }
  own.input.write_some(input);
  own.output.begin_read();
  own.errors.begin_read();
  std::vector<HANDLE> watched = {own.process.get()};
  for (const Pipe* pipe : {&own.output, &own.errors, &own.input}) {
    if (pipe->is_busy() && (pipe != &own.input || !input.empty())) watched.push_back(pipe->event());
  }
  const DWORD woken = WaitForMultipleObjects(static_cast<DWORD>(watched.size()), watched.data(),
                                             FALSE, static_cast<DWORD>(patience.count()));
  own.output.end_read(output);
  own.errors.end_read(errors);
  if (woken == WAIT_OBJECT_0) {
    own.ending = ending_of(own.process);
    // What it started might write for ever.
    TerminateJobObject(own.job.get(), EXIT_FAILURE);
  }
  return std::nullopt;
}

bool ChildProcess::read_errors(std::string& errors) {
  native_->errors.begin_read();
  return native_->errors.end_read(errors);
}

void ChildProcess::close_input(std::chrono::milliseconds patience) {
  native_->input.close();
  if (native_->process) {
    WaitForSingleObject(native_->process.get(), static_cast<DWORD>(patience.count()));
  }
}

// Windows has no signal for this.
void ChildProcess::crash(std::chrono::milliseconds /*patience*/) {}

void ChildProcess::kill() {
  if (was_killed()) return;
  Native& own = *native_;
  TerminateJobObject(own.job.get(), EXIT_FAILURE);
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION left{};
  while (QueryInformationJobObject(own.job.get(), JobObjectBasicAccountingInformation, &left,
                                   sizeof left, nullptr) != 0 &&
         left.ActiveProcesses > 0) {
    Sleep(1);
    TerminateJobObject(own.job.get(), EXIT_FAILURE);
  }
  own.job.reset();
}

bool ChildProcess::was_killed() const { return !native_->job; }

bool is_on_path(const std::string& name) { return !program_on_path(name).empty(); }

void open_in_browser(const std::string& address) {
  constexpr INT_PTR last_error_code = 32;
  const HINSTANCE outcome =
      ShellExecuteW(nullptr, L"open", wide(address).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  if (reinterpret_cast<INT_PTR>(outcome) > last_error_code) return;
  throw std::runtime_error("the browser could not be started");
}

}  // namespace evochart::platform
