#pragma once

#include <map>
#include <string>
#include <vector>

#include "fika/support/base/files.hpp"

namespace fika::test {

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

/// A scratch folder that is removed with its contents.
class TempFolder {
public:
    explicit TempFolder(const Files& files = {});
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    [[nodiscard]] const Path& path() const { return path_; }
    Path operator/(const std::string& relative) const { return path_ / relative; }

private:
    Path path_;
};

void write_files(const Path& folder, const Files& files);
std::string contents_of(const Path& file);

/// The root of this checkout.
Path source_root();

/// Runs a program and returns what it printed on both streams. Throws if it fails.
std::string run(const std::vector<std::string>& command, const Path& folder = ".");

}  // namespace fika::test
