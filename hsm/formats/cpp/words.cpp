#include "hsm/formats/cpp/words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/words.hpp"

namespace evochart::hsm::code {
namespace {

constexpr std::string_view cpp_keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq ";

// Those with small letters, of the C library, POSIX, Windows, X11 and Qt.
constexpr std::string_view cpp_macros =
    " errno stdin stdout stderr math_errhandling L_tmpnam L_ctermid L_cuserid P_tmpdir unix linux"
    " i386 sun sa_handler sa_sigaction si_pid si_uid si_addr si_status si_value st_atime st_ctime"
    " st_mtime sched_priority h_addr h_errno near far small pascal cdecl interface hyper None True"
    " False Bool Status Always Success Above Below Complex emit signals slots forever foreach min"
    " max ";

// These expand only before a bracket, so they matter only to methods. The last are Unreal's.
constexpr std::string_view cpp_function_macros =
    " assert assert_perror offsetof setjmp sigsetjmp sigmask alloca va_arg va_copy va_end va_start"
    " strdupa strndupa issubnormal major minor makedev howmany roundup setbit clrbit isset isclr"
    " timeradd timerclear timercmp timerisset timersub htons htonl ntohs ntohl Yield check verify"
    " ensure ";

// What the header declares, where a member of the same name would hide it.
constexpr std::string_view cpp_own_words =
    " std Host Machine State Event Activity Channel Tick Variables Snapshot on_entry on_exit ";

// No list could hold every macro in capitals, so any such word is taken for one.
bool looks_like_macro(std::string_view word) {
  if (word.starts_with("PRI") || word.starts_with("SCN") || word.starts_with("SYS_")) return true;
  if (word.size() > 2 && word.starts_with("M_") && !is_small(word[2])) return true;
  return std::ranges::none_of(word, is_small) && std::ranges::count_if(word, is_capital) > 1;
}

bool is_reserved_in_cpp(std::string_view word, Sort sort) {
  if (word.ends_with('_')) return false;
  return is_listed(cpp_keywords, word) || is_listed(cpp_macros, word) || looks_like_macro(word) ||
         (sort >= Sort::guard && is_listed(cpp_function_macros, word)) ||
         (sort >= Sort::variable && is_listed(cpp_own_words, word));
}

}  // namespace

Identifiers cpp_identifiers(const Chart& chart) {
  return {chart, is_reserved_in_cpp, [](std::string_view word, Sort) { return std::string(word); }};
}

std::string cpp_namespace(const Chart& chart) {
  return lower_case(plain_word(chart.state(root).name)) + "_chart";
}

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte >= 0x7F) {
      literal += fmt::format("\\{:03o}", byte);
    } else {
      if (c == '"' || c == '\\' || c == '?') literal += '\\';
      literal += c;
    }
  }
  literal += '"';
  if (text.find('\0') == std::string_view::npos) return literal;
  return fmt::format("{{{}, {}}}", literal, text.size());
}

}  // namespace evochart::hsm::code
