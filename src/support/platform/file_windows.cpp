#include <algorithm>

#include "entries.hpp"
#include "failure.hpp"
#include "fika/support/platform/file.hpp"
#include "fika/support/platform/windows.hpp"

namespace fika::platform {
namespace {

OwnedHandle open_folder(const Path& folder, DWORD sharing) {
    return OwnedHandle(::CreateFileW(system_name(folder).c_str(), FILE_LIST_DIRECTORY, sharing, nullptr, OPEN_EXISTING,
                                     FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

EntryKind kind_of(const WIN32_FIND_DATAW& entry) {
    // A file that a cloud drive keeps is a reparse point too, but no link.
    if ((entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(entry.dwReserved0))
        return EntryKind::other;
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryKind::folder : EntryKind::file;
}

}  // namespace

void fail_with(const Path& path, DWORD error) {
    throw std::filesystem::filesystem_error("", path, {static_cast<int>(error), std::system_category()});
}

OwnedHandle hold_folder(const Path& folder) {
    // Another run may be asking `is_held` at this moment.
    for (int tries = 0;; ++tries) {
        OwnedHandle held = open_folder(folder, share_all);
        if (held || ::GetLastError() != ERROR_SHARING_VIOLATION || tries == 50) return held;
        ::Sleep(2);
    }
}

bool is_held(const Path& folder) { return !open_folder(folder, FILE_SHARE_WRITE | FILE_SHARE_DELETE); }

InputFile::InputFile(const Path& path)
    : path_(path),
      descriptor_(::CreateFileW(system_name(path).c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING,
                                FILE_ATTRIBUTE_NORMAL, nullptr)) {
    if (descriptor_ != INVALID_HANDLE_VALUE) return;
    const DWORD error = ::GetLastError();
    if (std::error_code ignored; is_directory(path, ignored)) fail(path, EISDIR);
    fail_with(path, error);
}

InputFile::~InputFile() { ::CloseHandle(descriptor_); }

std::size_t InputFile::size() const {
    LARGE_INTEGER size{};
    if (::GetFileType(descriptor_) == FILE_TYPE_DISK && !::GetFileSizeEx(descriptor_, &size)) fail_with(path_);
    return static_cast<std::size_t>(size.QuadPart);
}

std::shared_ptr<const char> InputFile::map(std::size_t size) const {
    const OwnedHandle mapping(::CreateFileMappingW(descriptor_, nullptr, PAGE_READONLY, 0, 0, nullptr));
    void* address = mapping ? ::MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, size) : nullptr;
    if (address == nullptr) fail_with(path_);
    return {static_cast<char*>(address), [](char* mapped) { ::UnmapViewOfFile(mapped); }};
}

std::size_t InputFile::read_some(char* out, std::size_t size) const {
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min(size, std::size_t{1} << 30U));
    if (!::ReadFile(descriptor_, out, wanted, &count, nullptr) && ::GetLastError() != ERROR_BROKEN_PIPE)
        fail_with(path_);
    return count;
}

void for_each_entry(const Path& folder, const std::function<void(std::string_view, EntryKind)>& visit) {
    WIN32_FIND_DATAW entry{};
    HANDLE first = ::FindFirstFileExW(system_name(folder / "*").c_str(), FindExInfoBasic, &entry, FindExSearchNameMatch,
                                      nullptr, FIND_FIRST_EX_LARGE_FETCH);
    // The root of a drive has no `.`, and so may have nothing.
    if (first == INVALID_HANDLE_VALUE && ::GetLastError() == ERROR_FILE_NOT_FOUND) return;
    if (first == INVALID_HANDLE_VALUE) fail_with(folder);
    const std::unique_ptr<void, decltype(&::FindClose)> search(first, ::FindClose);
    do {
        const std::string name = to_utf8(entry.cFileName);
        if (name != "." && name != "..") visit(name, kind_of(entry));
    } while (::FindNextFileW(search.get(), &entry));
    if (::GetLastError() != ERROR_NO_MORE_FILES) fail_with(folder);
}

std::int64_t modification_time(const Path& path) {
    constexpr std::int64_t seconds_before_1970 = 11'644'473'600;
    WIN32_FILE_ATTRIBUTE_DATA status{};
    if (!::GetFileAttributesExW(system_name(path).c_str(), GetFileExInfoStandard, &status)) return 0;
    return ticks_of(status.ftLastWriteTime) / 10'000'000 - seconds_before_1970;
}

Path ascii_alias(const Path& path) {
    // Only the names that need it, since some are known by their endings.
    Path alias;
    for (const Path& name : path) {
        alias /= name;
        if (std::ranges::all_of(name.native(), [](unsigned char letter) { return letter <= '~'; })) continue;
        const std::wstring brief = text_from(
            [&](wchar_t* out, DWORD size) { return ::GetShortPathNameW(system_name(alias).c_str(), out, size); });
        if (!brief.empty()) alias.replace_filename(Path(to_utf8(brief)).filename());
    }
    return alias;
}

}  // namespace fika::platform
