#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fika/support/platform/path.hpp"
#include "fika/support/platform/system.hpp"

/// Every failure is a std::filesystem::filesystem_error.
namespace fika::platform {

/// A folder in which this process keeps temporary files. It holds a shared lock, which ends however the process does.
/// So whoever finds no lock knows that the temporary files there are those of a killed run, and removes them.
class OutputFolder {
public:
    /// Creates the folder if it is missing. What it created is removed again if it stays empty.
    explicit OutputFolder(const Path& path);
    ~OutputFolder();
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;

private:
    std::vector<Path> created_;  ///< Innermost first.
    Handle descriptor_ = no_handle;
};

/// A new file that takes the place of `path` in one step, and otherwise leaves no trace.
class AtomicFile {
public:
    /// Files in one folder can share `folder`.
    explicit AtomicFile(Path path, std::shared_ptr<OutputFolder> folder = nullptr);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    /// Does all that needs space on the disk. A second call does nothing.
    void close();
    /// Keeps the earlier file under a temporary name, until one of the next two is called.
    void put_in_place();
    void restore_earlier() noexcept;
    void drop_earlier() noexcept;

private:
    void reserve_space();

    Path path_;
    std::shared_ptr<OutputFolder> folder_;
    std::string temporary_;
    std::string earlier_;  ///< Empty if there was no file.
    Handle descriptor_ = no_handle;
    bool named_ = false;
    std::int64_t size_ = 0;
    std::int64_t reserved_ = 0;
};

/// Holds back the signals that ask a process to end, in every thread, and delivers them when it is destroyed.
class DeferredSignals {
public:
    DeferredSignals();
    ~DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;

private:
    struct Handlers;
    std::unique_ptr<Handlers> earlier_;
};

/// Whether a write failed since the disk, a quota or a limit has no room for it.
bool means_no_room(const std::error_code& error);

}  // namespace fika::platform
