#include "fika/support/base/output_file.hpp"

#include "fika/support/base/error.hpp"
#include "fika/support/platform/atomic_file.hpp"

namespace fika {
namespace {

template <typename Step>
void try_writing(const Path& path, const Step& step) try {
    step();
} catch (const std::filesystem::filesystem_error& error) {
    const bool full = platform::means_no_room(error.code());
    throw InputError(path, "it cannot be written: " + system_message(error.code()),
                     full ? "Free some space, or choose another place for the output"
                          : "Choose a place for the output that you may write to");
}

}  // namespace

OutputFile::OutputFile(Path path, std::shared_ptr<platform::OutputFolder> folder) : path_(std::move(path)) {
    try_writing(path_, [&] { file_ = std::make_unique<platform::AtomicFile>(path_, std::move(folder)); });
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
    try_writing(path_, [&] { file_->write(bytes); });
}

void OutputFile::commit() {
    const platform::DeferredSignals deferred;
    try_writing(path_, [&] {
        file_->close();
        file_->put_in_place();
    });
    file_->drop_earlier();
}

OutputSet::~OutputSet() {
    // A folder that was made for an earlier file may hold those of later ones.
    while (!files_.empty()) files_.pop_back();
}

OutputFile& OutputSet::create(const Path& path) {
    const Path place = path.has_parent_path() ? path.parent_path() : ".";
    std::shared_ptr<platform::OutputFolder> folder = folders_[place].lock();
    if (!folder) try_writing(path, [&] { folder = std::make_shared<platform::OutputFolder>(place); });
    folders_[place] = folder;
    return files_.emplace_back(path, std::move(folder));
}

void OutputSet::add(const Path& path, std::string_view bytes) {
    OutputFile& file = create(path);
    file.write(bytes);
    try_writing(path, [&] { file.file_->close(); });
}

void OutputSet::commit() {
    const platform::DeferredSignals deferred;
    auto next = files_.begin();
    try {
        for (OutputFile& file : files_) try_writing(file.path_, [&] { file.file_->close(); });
        for (; next != files_.end(); ++next) try_writing(next->path_, [&] { next->file_->put_in_place(); });
    } catch (...) {
        while (next != files_.begin()) (--next)->file_->restore_earlier();
        throw;
    }
    for (OutputFile& file : files_) file.file_->drop_earlier();
    files_.clear();
}

}  // namespace fika
