#pragma once

#include <span>
#include <string>
#include <vector>

#include "fika/support/vcs/changes.hpp"

/// What files hold. Every function throws InputError.
namespace fika::vcs {

/// The bytes of each, with one run of git. They are empty where there is no such file.
std::vector<std::string> read_versions(const Repository& repository, std::span<const Version> versions,
                                       const Limit& limit);

/// The files at the end of the range that have one of `extensions` and may hold one of `words`. By path.
std::vector<Version> files_with_words(const Repository& repository, const Range& range,
                                      std::span<const std::string_view> extensions, std::span<const std::string> words);

/// The paths of the symbolic links that git tracks now.
std::vector<std::string> symbolic_links(const Repository& repository);

}  // namespace fika::vcs
