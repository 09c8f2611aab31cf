// Writes the manual page and the completion scripts below a folder, laid out as they are installed.

#include <cstdio>

#include <fmt/core.h>

#include "documents.hpp"
#include "fika/support/base/output_file.hpp"

namespace {

void write_whole(const fika::Path& path, std::string_view text) {
    fika::OutputFile file(path);
    file.write(text);
    file.commit();
}

}  // namespace

int main(int argc, char** argv) try {
    using namespace fika::cli;
    if (argc != 2) throw std::invalid_argument("usage: write-manual FOLDER");
    const Commands commands = all_commands();
    Usages usages;
    for (const auto& command : commands) usages.push_back(command->usage());

    const fika::Path folder = argv[1];
    write_whole(folder / fmt::format("man/man1/{}.1", program_name), man_page(usages));
    write_whole(folder / "bash-completion/completions" / program_name, bash_completion(usages));
    write_whole(folder / fmt::format("zsh/site-functions/_{}", program_name), zsh_completion(usages));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
