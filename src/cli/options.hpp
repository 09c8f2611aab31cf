#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace fika::cli {

/// What every command may be told about the project and about how to run.
struct InputOptions {
    Flag::List inputs;
    Flag::List jacoco;
    Flag::List recordings;
    Flag::List sources;
    Flag::List classpath;
    std::string package_map;
    Flag::List packages;
    Flag::List shaded;
    Flag::List ignore;
    Flag::List ignore_files;
    Flag::List exclude;
    bool no_jacoco_excludes = false;
    std::string options_file;  ///< Once the command line is parsed, the one that was read, if any.
    std::string jdk;
    std::string encoding;
    Flag::List limits;
    std::string output_dir;
    std::string format = "text";
    unsigned jobs = 0;
    bool quiet = false;
    bool verbose = false;
    bool timings = false;

    /// The operands and the flags that say what the project is.
    std::vector<Flag> project_flags();
    /// The flags that make sense however a command names its inputs.
    std::vector<Flag> run_flags();
    /// For the commands that are about untested calls. The others see every class.
    std::vector<Flag> exclusion_flags();
    /// All flags of a command, in the order of its help: `own`, then `groups`, then the two lists above.
    std::vector<Flag> flags_with(std::vector<Flag> own, std::vector<std::vector<Flag>> groups = {});

    [[nodiscard]] bool wants_json() const { return format == "json"; }
    /// Whether `--limit paths=N` is given, so that the output has that many, however large it gets.
    [[nodiscard]] bool names_path_limit() const;
};

}  // namespace fika::cli
