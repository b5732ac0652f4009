#include "hsm/formats/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <optional>
#include <ranges>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <utf8.h>

#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace {

// Bytes 0x80 to 0x9F; the rest are their own code points.
constexpr std::u16string_view windows_1252 =
    u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\x8D\u017D\x8F"
    u"\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A\u0153\x9D\u017E\u0178";
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::ptrdiff_t max_file_lines = 10'000'000;

enum class ByteOrder { little, big };

std::string with_unix_line_ends(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t end = 0; (end = text.find('\r')) != std::string_view::npos;) {
    result.append(text.substr(0, end)) += '\n';
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return result.append(text);
}

[[noreturn]] void refuse_bytes(std::string_view before, const std::string& file,
                               std::string_view problem) {
  const auto line = std::ranges::count(with_unix_line_ends(before), '\n') + 1;
  throw InputError({file, static_cast<int>(line)},
                   fmt::format("{}; save the file as UTF-8 text", problem));
}

// One byte of another encoding may take three in UTF-8.
void check_decoded_size(const std::string& text, const std::string& file) {
  if (text.size() <= max_file_bytes) return;
  throw InputError({file},
                   fmt::format("a file may be at most {} MiB as UTF-8", max_file_bytes >> 20));
}

// What people save in place of text, told by its first bytes.
void refuse_other_formats(std::string_view bytes, const std::string& file) {
  using namespace std::string_view_literals;
  constexpr std::string_view workbook = "; save a sheet as CSV, and anything else as plain text";
  constexpr std::string_view plain = "; save the file as plain UTF-8 text";
  constexpr auto formats = std::to_array<std::array<std::string_view, 3>>({
      {"PK\x03\x04", "a workbook, a document or a ZIP archive", workbook},
      {"\xD0\xCF\x11\xE0", "an Excel or Word file", workbook},
      {"{\\rtf", "rich text (RTF)", plain},
      {"\xFF\xFE\0\0"sv, "UTF-32", plain},
      {"\0\0\xFE\xFF"sv, "UTF-32", plain},
      {"\x1F\x8B", "compressed with gzip", "; unpack it first"},
      {"version https://git-lfs.", "a Git LFS pointer", "; fetch the file with 'git lfs pull'"},
  });
  for (const auto& [signature, what, hint] : formats) {
    if (!bytes.starts_with(signature)) continue;
    throw InputError({file, 1}, fmt::format("this is {}{}", what, hint));
  }
}

// Without a mark, UTF-16 shows in the zero half of each ASCII character, always on the same side.
// Text in another script has few of those, and some letters of its own with a zero on the other.
std::optional<ByteOrder> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return ByteOrder::little;
  if (bytes.starts_with("\xFE\xFF")) return ByteOrder::big;
  if (bytes.size() % 2 != 0) return std::nullopt;
  const std::string_view sample = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < sample.size(); ++i) zeros[i % 2] += sample[i] == '\0' ? 1 : 0;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more < 2 || more * 32 < sample.size() || fewer * 2 >= more) return std::nullopt;
  return zeros[1] > zeros[0] ? ByteOrder::little : ByteOrder::big;
}

std::string from_utf16(std::string_view bytes, ByteOrder order, const std::string& file) {
  const auto unit_at = [&](std::size_t at) {
    const auto first = static_cast<unsigned char>(bytes[2 * at]);
    const auto second = static_cast<unsigned char>(bytes[2 * at + 1]);
    return static_cast<char16_t>(order == ByteOrder::big ? first << 8 | second
                                                         : second << 8 | first);
  };
  std::size_t count = bytes.size() / 2;
  // The first half of a pair, at the very end, means a file cut short and not a damaged one.
  if (count > 0 && (unit_at(count - 1) & 0xFC00) == 0xD800) --count;
  const auto units = std::views::iota(std::size_t{0}, count) | std::views::transform(unit_at);
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    refuse_bytes(text, file, "the UTF-16 text is damaged");
  }
  check_decoded_size(text, file);
  if (2 * count < bytes.size()) refuse_bytes(text, file, "the UTF-16 text ends inside a character");
  return text;
}

// Byte by byte, so that a line pasted in from an older editor leaves the UTF-8 around it whole.
std::string from_utf8_or_windows_1252(std::string_view bytes, const std::string& file) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    const auto byte = static_cast<unsigned char>(bytes[0]);
    if (length > 0) {
      text.append(bytes.substr(0, length));
    } else {
      append_utf8(text, byte < 0xA0 ? windows_1252[byte - 0x80U] : byte);
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
    check_decoded_size(text, file);
  }
  return text;
}

// Paths from Windows have backslashes and any case, and Notepad adds ".txt" to a name unasked.
std::string hint_for_missing(const std::filesystem::path& path) {
  if (path.generic_string().find_first_of("\\\b\f\n\r\t") != std::string::npos) {
    return "; write / between folders";
  }
  constexpr std::size_t most_compared = 2000;
  std::vector<std::string> names;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(path.parent_path() / ".", failure), end;
       entry != end && names.size() < most_compared; entry.increment(failure)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  const std::string name = path.filename().string();
  const auto with_txt = std::ranges::find(names, name + ".txt");
  const std::string* meant = with_txt != names.end() ? &*with_txt : closest(name, names);
  return meant != nullptr && *meant != name ? fmt::format("; did you mean '{}'?", *meant)
                                            : "; check the path";
}

}  // namespace

std::string read_file(const std::filesystem::path& path, const Location& asked_at) {
  const auto error = [&](std::string_view problem) {
    return InputError(asked_at, fmt::format("cannot read '{}': {}", path.string(), problem));
  };
  const std::string too_big = fmt::format("a file may be at most {} MiB", max_file_bytes >> 20);
  std::error_code failure;
  if (std::filesystem::is_directory(path, failure)) throw error("it is a folder; name a file");
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (!failure && size > max_file_bytes) throw error(too_big);

  errno = 0;
  std::ifstream stream(path, std::ios::binary);
  if (!stream) {
    throw error(errno == ENOENT ? "there is no such file" + hint_for_missing(path)
                                : std::generic_category().message(errno));
  }
  // A pipe has no size to ask for, so the bound is kept while reading as well.
  std::string bytes;
  if (!failure) bytes.reserve(size);
  std::array<char, 16'384> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    const auto count = static_cast<std::size_t>(stream.gcount());
    if (bytes.size() + count > max_file_bytes) throw error(too_big);
    bytes.append(block.data(), count);
  }
  if (stream.bad()) throw error(std::generic_category().message(errno));
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  refuse_other_formats(bytes, file);
  std::string decoded;
  std::string_view text = bytes;
  if (const std::optional<ByteOrder> order = utf16_order(bytes)) {
    text = decoded = from_utf16(bytes, *order, file);
  } else if (!is_utf8(bytes)) {
    text = decoded = from_utf8_or_windows_1252(bytes, file);
  }
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    refuse_bytes(text.substr(0, zero), file, "this is not text: it holds a NUL byte");
  }
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  const auto ends = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  if (ends > max_file_lines) {
    throw InputError({file}, fmt::format("a file may have at most {} lines", max_file_lines));
  }
  return with_unix_line_ends(text);
}

}  // namespace evochart::hsm
