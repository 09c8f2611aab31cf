#include "exec_file.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>

#include "fika/support/base/error.hpp"

namespace fika::coverage {
namespace {

/// Reads rather than maps, since every page touched would count as this process's memory. A pipe was read already.
void stream_exec(const Path& path, const Buffer& contents, const ExecVisitor& visitor) {
    if (!is_file(path)) return read_exec(contents.view(), visitor);
    const auto fail = [&] { throw InputError(path, system_message(errno), "Check that the file can be read"); };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) fail();
    const auto source = [&](std::span<char> into) {
        const std::size_t count = std::fread(into.data(), 1, into.size(), file.get());
        if (std::ferror(file.get()) != 0) fail();
        return count;
    };
    read_exec(source, visitor);
}

}  // namespace

void ExecFile::read(const ExecVisitor& visitor) const {
    try {
        stream_exec(path, contents, visitor);
    } catch (const FormatError& error) {
        throw InputError(path, error.what(),
                         "Delete it and run the tests again, to their end, with JaCoCo 0.7.5 or later");
    }
}

}  // namespace fika::coverage
