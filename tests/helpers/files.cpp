#include "helpers/files.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

#include "fika/support/base/output_file.hpp"

namespace fika::test {

TempFolder::TempFolder(const Files& files) {
    std::string pattern = std::filesystem::temp_directory_path() / "fika-test-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
    path_ = pattern;
    write_files(path_, files);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

void write_files(const Path& folder, const Files& files) {
    for (const auto& [name, content] : files) {
        OutputFile file(folder / name);
        file.write(content);
        file.commit();
    }
}

std::string contents_of(const Path& file) { return std::string(map_file(file).view()); }

Path source_root() { return FIKA_SOURCE_DIR; }

std::string run(const std::vector<std::string>& command, const Path& folder) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw std::runtime_error("cannot create a pipe");
    const pid_t child = ::fork();
    if (child == 0) {
        ::dup2(ends[1], STDOUT_FILENO);
        ::dup2(ends[1], STDERR_FILENO);
        if (::chdir(folder.c_str()) == 0) ::execvp(arguments[0], arguments.data());
        ::_exit(127);
    }
    ::close(ends[1]);
    std::string output;
    std::array<char, 4096> chunk{};
    for (ssize_t count = 0; (count = ::read(ends[0], chunk.data(), chunk.size())) > 0;) {
        output.append(chunk.data(), static_cast<std::size_t>(count));
    }
    ::close(ends[0]);
    int status = -1;
    ::waitpid(child, &status, 0);
    if (status != 0) throw std::runtime_error(command[0] + " failed or is not installed:\n" + output);
    return output;
}

}  // namespace fika::test
