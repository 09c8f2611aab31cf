#pragma once

#include <span>
#include <string>
#include <vector>

#include "fika/support/base/files.hpp"

namespace fika::select {

/// What users tell about their project in files of links. docs/select.md gives the format.
struct Links {
    struct Link {
        std::string location;  ///< For messages.
        std::string from;
        std::vector<std::string> to;
        std::vector<std::string> files;
    };

    struct Visit {
        std::string location;
        std::string test;
        std::vector<std::string> urls;
    };

    std::vector<Link> links;
    std::vector<Visit> visits;
    std::vector<std::string> ignored;

    /// Throws InputError.
    static Links read(std::span<const std::string> files, const Limits& limits);
};

/// Whether one of the patterns matches the path, or a folder above it. A `*` also matches slashes.
bool matches_path(std::span<const std::string> patterns, const std::string& path);

}  // namespace fika::select
