#include "exec_data.hpp"

#include <cerrno>
#include <cstdio>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"

namespace fika::coverage {
namespace {

/// Only inlined subroutines give a class more probes than bytes.
constexpr std::size_t most_probes_per_byte = 16;

/// Reads rather than maps, since every page touched would count as this process's memory. A pipe was read already.
void stream_exec(const Path& path, const Buffer& contents, const ExecVisitor& visitor) {
    if (!is_file(path)) return read_exec(contents.view(), visitor);
    const auto fail = [&] { throw InputError(path, system_message(errno), "Check that the file can be read"); };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) fail();
    const auto source = [&](std::span<char> into) {
        const std::size_t count = std::fread(into.data(), 1, into.size(), file.get());
        if (std::ferror(file.get()) != 0) fail();
        return count;
    };
    read_exec(source, visitor);
}

}  // namespace

ExecData::ExecData(const program::Program& program, const Context& context)
    : program_(program), context_(context), classes_(program.classes().size()) {}

void ExecData::add(const Path& path, const Buffer& contents) {
    const Path* file = &*files_.insert(path).first;
    bool holds_project = false;
    const auto on_class = [&](const ClassRecord& record) -> std::span<std::uint8_t> {
        const program::Class* type = program_.find_in_project(record.name);
        if (type == nullptr) return {};
        holds_project = true;
        Recorded& recorded = classes_[type->id()];
        if (recorded.first_file == nullptr) recorded.first_file = file;
        if (record.probe_count > most_probes_per_byte * type->file().bytes.size()) return {};
        const std::size_t size = (record.probe_count + 7) / 8;
        return recorded.fired.try_emplace({record.id, record.probe_count}, size).first->second;
    };
    try {
        stream_exec(path, contents, {[&](Session session) { sessions_.insert(std::move(session)); }, on_class});
    } catch (const FormatError& error) {
        throw InputError(path, error.what(),
                         "Delete it and run the tests again, to their end, with JaCoCo 0.7.5 or later");
    }
    holds_project_ |= holds_project;
    if (!holds_project) {
        context_.diagnostics.add("foreign-coverage", path,
                                 "It holds no class of the project. Check that it comes from this project's tests, "
                                 "and that the agent's `includes` cover the project");
    }
}

Finding ExecData::judge(std::span<const program::CodeLocation> copies) const {
    Finding finding = findings::class_not_in_report;
    for (const program::CodeLocation& copy : copies) finding = stronger(finding, judge_one(copy));
    return finding;
}

Finding ExecData::judge_one(const program::CodeLocation& location) const {
    if (!holds_project_) return findings::class_not_in_report;
    const program::Method& method = program_[location.method];
    const Recorded& recorded = classes_[method.owner->id()];
    if (recorded.first_file == nullptr) return findings::class_not_loaded;
    const std::optional<ClassRun>& run = recorded.run.get([&] { return replay(*method.owner); });
    if (!run) return findings::stale;

    const auto position = static_cast<std::size_t>(method.info - method.owner->file().methods.data());
    const Verdict verdict = (*run)[position][location.offset];
    if (verdict == Verdict::unknown) return findings::probes_unknown;
    return verdict == Verdict::covered ? findings::probe_hit : findings::probe_missed;
}

std::optional<ClassRun> ExecData::replay(const program::Class& type) const {
    const Recorded& recorded = classes_[type.id()];
    const std::uint64_t id = class_id(type.file().bytes.view());
    std::string_view cause = "its checksum differs";
    for (const auto& [version, fired] : recorded.fired) {
        if (version.id != id) continue;
        if (std::optional<ClassRun> run = replay_probes(type.file(), version.probe_count, fired)) return run;
        cause = "its number of probes differs";
    }
    context_.diagnostics.add("stale-coverage", std::string(type.name()),
                             fmt::format("{} is stale: it measured another version of this class ({}). Run the tests "
                                         "again on the classes that are analysed",
                                         recorded.first_file->native(), cause));
    return std::nullopt;
}

}  // namespace fika::coverage
