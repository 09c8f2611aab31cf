#pragma once

#include <set>

#include "command.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/files.hpp"

namespace fika::cli {

/// The options that a team keeps in `fika.options`. That file comes with a checkout, so it can set only what is safe
/// whoever wrote it: nothing that runs a program, lifts confinement, or reaches outside its own folder.
class OptionsFile {
public:
    /// Finds the file, and sets those flags of `usage` that are not among the `given` ones. Throws InputError.
    void apply(const Commands& commands, const Usage& usage, const std::set<std::string_view>& given);

    /// The same error, with the file and the line if it is about a value from there.
    [[nodiscard]] InputError located(const InputError& error) const;

private:
    struct Setting {
        std::string place;    ///< `fika.options:3`.
        std::string command;  ///< Of its section. Empty above the first.
        std::string flag;     ///< `--exclude`.
        std::string value;
        bool is_one_of_many = false;
    };

    static std::vector<Setting> read(const Path& file, const Commands& commands);
    void set(const Flag& flag, Setting setting, const Path& folder);

    std::vector<Setting> applied_;
};

}  // namespace fika::cli
