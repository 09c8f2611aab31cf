#pragma once

#include <list>
#include <map>
#include <memory>
#include <string_view>

#include "fika/support/base/files.hpp"

namespace fika {

namespace platform {
class AtomicFile;
class OutputFolder;
}  // namespace platform

/// A file that appears whole or not at all: until `commit`, an earlier file of that name is untouched.
class OutputFile {
public:
    /// Creates the folder if it is missing. Every member throws InputError on failure.
    explicit OutputFile(Path path, std::shared_ptr<platform::OutputFolder> folder = nullptr);
    ~OutputFile();

    /// Unbuffered: pass large pieces.
    void write(std::string_view bytes);
    /// Only for a file that is in no set.
    void commit();

    [[nodiscard]] const Path& path() const { return path_; }

private:
    friend class OutputSet;

    Path path_;
    std::unique_ptr<platform::AtomicFile> file_;
};

/// The files of one run, which replace the earlier ones together or not at all. Every member throws InputError.
class OutputSet {
public:
    OutputSet() = default;
    ~OutputSet();

    OutputFile& create(const Path& path);
    /// Keeps no file open, so there can be any number.
    void add(const Path& path, std::string_view bytes);
    /// After a failure, every earlier file is back in its place. A signal to end waits until this is over.
    void commit();

private:
    std::map<Path, std::weak_ptr<platform::OutputFolder>> folders_;
    std::list<OutputFile> files_;
};

}  // namespace fika
