#include <algorithm>

#include "fika/support/platform/windows.hpp"

namespace fika::platform {

std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    const auto size = static_cast<int>(utf8.size());
    wide.resize(static_cast<std::size_t>(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size)));
    return wide;
}

std::string to_utf8(std::wstring_view wide) {
    std::string utf8(wide.size() * 3, '\0');
    const int length = ::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                                             static_cast<int>(utf8.size()), nullptr, nullptr);
    utf8.resize(static_cast<std::size_t>(length));
    return utf8;
}

std::string plain_spelling(std::string text) {
    std::ranges::replace(text, '\\', '/');
    if (text.starts_with("//?/UNC/")) text.erase(2, 6);
    if (text.starts_with("//?/")) text.erase(0, 4);
    const std::size_t start = std::min(text.find_first_not_of('/'), text.size());
    const std::string_view head = std::string_view(text).substr(start, 3);
    if (head.ends_with(":/") && head.size() == 3) {
        text.erase(0, start);
        if (text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

std::string text_of(const std::filesystem::path& path) { return to_utf8(path.native()); }

std::filesystem::path lexical_path(const std::string& text) { return to_wide(text); }

std::filesystem::path system_path(const std::string& text) {
    // A folder must leave room for a short name in it.
    constexpr std::size_t longest_plain = MAX_PATH - 13;
    std::wstring name = to_wide(text);
    std::ranges::replace(name, L'/', L'\\');
    const std::wstring full =
        text_from([&](wchar_t* out, DWORD size) { return ::GetFullPathNameW(name.c_str(), size, out, nullptr); });
    if (full.size() <= longest_plain) return name;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

}  // namespace fika::platform
