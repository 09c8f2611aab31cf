#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/process/command.hpp"

namespace fika::vcs {

/// A git work tree, read through the `git` program. No command writes to it, runs a hook or a filter, or fetches.
class Repository {
public:
    /// The one around the first of `places` that lies in any. Throws InputError.
    explicit Repository(std::span<const Path> places);

    /// Absolute and free of links. All other paths of this module are relative to it.
    [[nodiscard]] const Path& root() const { return root_; }
    [[nodiscard]] bool is_shallow() const { return is_shallow_; }

    [[nodiscard]] process::Captured attempt(std::vector<std::string> arguments, std::string_view input = {}) const;
    /// What the command prints. Throws InputError if it fails.
    [[nodiscard]] std::string git(std::vector<std::string> arguments, std::string_view input = {}) const;
    [[noreturn]] void fail(const process::Captured& result) const;

    /// Options, to go before a command that reads the work tree, that switch off the user's content filters.
    [[nodiscard]] std::vector<std::string> without_filters() const;

private:
    Path root_;
    bool is_shallow_ = false;
};

/// The items of output in which `end` follows each.
std::vector<std::string_view> records(std::string_view output, char end = '\0');

}  // namespace fika::vcs
