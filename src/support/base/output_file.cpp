#include "fika/support/base/output_file.hpp"

#include <cerrno>

#include "fika/support/base/error.hpp"

namespace fika {
namespace {

template <typename Step>
void try_writing(const Path& path, const Step& step) try {
    step();
} catch (const std::filesystem::filesystem_error& error) {
    const int number = error.code().value();
    const bool full = number == ENOSPC || number == EDQUOT || number == EFBIG;
    throw InputError(path, "it cannot be written: " + system_message(number),
                     full ? "Free some space, or choose another place for the output"
                          : "Choose a place for the output that you may write to");
}

}  // namespace

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    try_writing(path_, [&] { file_.emplace(path_); });
}

void OutputFile::write(std::string_view bytes) {
    try_writing(path_, [&] { file_->write(bytes); });
}

void OutputFile::commit() {
    try_writing(path_, [&] { file_->commit(); });
}

}  // namespace fika
