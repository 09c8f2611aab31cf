#include "fika/execution/worker/compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace fika::worker {

std::string CompileError::describe() const {
    if (path.empty()) return message;
    return line == 0 ? fmt::format("{}: {}", path, message) : fmt::format("{}:{}: {}", path, line, message);
}

Compilation compile(Worker& worker, const std::vector<SourceFile>& files, const CompileOptions& options) {
    if (files.empty()) return {};
    Writer request;
    request.texts(options.flags).classes(options.classes).count(files.size());
    for (const SourceFile& file : files) request.text(file.path).text(file.text);
    const Reply reply = worker.call("Compile", request, options.deadline);
    if (reply.outcome != Outcome::done) return {reply.outcome, {{.message = "javac did not finish: " + reply.problem}}};

    Reader reader(reply.parts.at(0));
    Compilation result;
    result.errors = reader.list([](Reader& in) { return CompileError{in.text(), in.u32(), in.text()}; });
    result.classes = reader.list([](Reader& in) { return ClassBytes{in.text(), in.text()}; });
    std::ranges::sort(result.classes, {}, &ClassBytes::name);
    return result;
}

}  // namespace fika::worker
