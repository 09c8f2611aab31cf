#include "fika/execution/worker/thrown.hpp"

#include <fmt/core.h>

#include "fika/execution/worker/wire.hpp"

namespace fika::worker {
namespace {

Thrown read_thrown(Reader& reader) {
    Thrown thrown{.type = reader.text()};
    if (reader.flag()) thrown.message = reader.text();
    thrown.is_assertion = reader.flag();
    thrown.frames = reader.list(StackFrame::read);
    return thrown;
}

std::string place_of(const StackFrame& frame) {
    if (frame.file.empty()) return "Unknown Source";
    return frame.line == 0 ? frame.file : fmt::format("{}:{}", frame.file, frame.line);
}

}  // namespace

StackFrame StackFrame::read(Reader& reader) { return {reader.text(), reader.text(), reader.text(), reader.u32()}; }

std::string Thrown::describe() const { return message ? type + ": " + *message : type; }

Failure read_failure(Reader& reader) { return reader.list(read_thrown); }

std::string stack_trace(const Failure& failure) {
    std::string text;
    for (const Thrown& thrown : failure) {
        text += (text.empty() ? "" : "Caused by: ") + thrown.describe() + '\n';
        for (const StackFrame& frame : thrown.frames)
            text += fmt::format("\tat {}.{}({})\n", frame.type, frame.method, place_of(frame));
    }
    return text;
}

}  // namespace fika::worker
