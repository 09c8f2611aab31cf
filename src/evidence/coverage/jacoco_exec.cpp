#include <algorithm>
#include <map>

#include "fika/model/program/module_of.hpp"
#include "format.hpp"
#include "probes.hpp"

namespace fika::coverage {
namespace {

/// Only inlined subroutines give a class more probes than bytes.
constexpr std::size_t most_probes_per_byte = 16;

/// What one or more files recorded about a class.
struct Recorded {
    void add(const Path& file, const ClassVersion& version, std::span<const std::uint8_t> probes) {
        if (first_file == nullptr) first_file = &file;
        merge_probes(fired, version, probes);
    }

    FiredProbes fired;
    const Path* first_file = nullptr;
    Lazy<std::optional<ClassRun>> run;
};

/// What doubtful runs recorded under a name.
struct Outdated {
    FiredProbes fired;
    bool names_tests = false;  ///< So it is known that not all of them ran again.
    LazyByKey<std::optional<ClassRun>> runs;
};

/// What one file recorded under names that several modules have.
struct SharedRecords {
    const Path* file;
    program::ModuleId owner;  ///< The module that the file lies in, if its tests can load every class of the file.
    std::set<Session> sessions;
    std::map<std::string_view, FiredProbes> by_name;
};

/// Nothing tells whether several sessions are forks of one module's tests, or were merged from those of several
/// modules. Nor is it known whose a session is that two modules have a copy of.
bool is_of_one_module(const SharedRecords& records, std::span<const SharedRecords> all) {
    return records.sessions.size() == 1 && std::ranges::none_of(all, [&](const SharedRecords& other) {
               return other.owner && other.owner != records.owner && other.sessions == records.sessions;
           });
}

/// The probes of the project's classes, merged over all `.exec` files and their sessions.
class ExecReader final : public Reader {
public:
    ExecReader(std::span<const FoundFile> files, Reading& reading)
        : project_(reading.project),
          program_(project_.program()),
          context_(project_.context()),
          classes_(program_.classes().size()) {
        for (const FoundFile& file : files) {
            reading.exec_files.push_back({file.path, file.contents, module_holding(program_, file.path)});
            reading.inputs.push_back(file.path);
        }
        reading.runs = std::make_unique<TestRuns>(reading.exec_files, project_);
        for (const TestRun& run : reading.runs->all()) {
            reading.sessions.insert(run.sessions.begin(), run.sessions.end());
            if (run.standing == Standing::doubtful && !run.cause.empty())
                reading.doubts.push_back(doubt_about(run.file, run.cause, run.module, program_));
            report_stale_classes(run, *reading.runs);
        }
        std::vector<SharedRecords> shared;
        for (const ExecFile& file : reading.exec_files) {
            const bool names_tests = std::ranges::any_of(reading.runs->all(), [&](const TestRun& run) {
                return run.file.native() == file.path.native() && !run.tests.empty();
            });
            shared.push_back(read(*files_.insert(file.path).first, file, names_tests));
        }
        for (const SharedRecords& records : shared) {
            for (const auto& [name, fired] : records.by_name)
                assign(records, is_of_one_module(records, shared), name, fired);
        }
    }

    [[nodiscard]] Finding judge(std::span<const program::CodeLocation> copies) const override {
        Finding finding = findings::class_not_in_report;
        if (!holds_project_) return finding;
        for (const program::CodeLocation& copy : copies) {
            const program::ClassId type = program_[copy.method].owner->id();
            finding = stronger(finding, judge_by(classes_[type], copy));
            if (const auto doubtful = doubtful_.find(type); doubtful != doubtful_.end()) {
                const Finding found = judge_by(doubtful->second, copy);
                finding = stronger(finding, found.rank == Rank::ran ? findings::ambiguous_class : found);
            }
            if (finding.rank != Rank::ran && finding.rank != Rank::stale)
                finding = stronger(finding, judge_by_outdated(copy));
        }
        return finding;
    }

private:
    /// The present version of a class that has no site may no longer make the calls that covered the sites of others.
    void report_stale_classes(const TestRun& run, const TestRuns& runs) const {
        if (run.standing == Standing::superseded || run.rewrites_classes) return;
        for (const program::Class* type : run.other_versions) {
            if (project_.described(type->module()) != nullptr && !runs.has_measured(*type))
                context_.diagnostics.add(stale_class(*type, run.file, "its checksum differs", program_));
        }
    }

    SharedRecords read(const Path& file, const ExecFile& exec, bool names_tests) {
        SharedRecords shared{&file, exec.module};
        bool holds_project = false;
        const auto on_session = [&](std::size_t run, Session session) {
            if (exec.standing_of(run) == Standing::current) shared.sessions.insert(std::move(session));
        };
        const auto on_class = [&](std::size_t run, const ClassRecord& record) -> std::span<std::uint8_t> {
            const std::span<const program::Class* const> types = program_.namesakes(record.name);
            if (types.empty()) return {};
            holds_project = true;
            if (exec.standing_of(run) == Standing::superseded) return {};
            if (exec.standing_of(run) == Standing::doubtful) {
                Outdated& outdated = outdated_[types[0]->name()];
                outdated.names_tests |= names_tests;
                return probes_of(outdated.fired, {record.id, record.probe_count});
            }
            if (shared.owner && loaded_by(shared.owner, record.name) == nullptr) shared.owner = {};
            const auto fits = [&](const program::Class* type) {
                return record.probe_count <= most_probes_per_byte * type->file().bytes.size();
            };
            Recorded& recorded = classes_[types[0]->id()];
            if (types.size() == 1 && recorded.first_file == nullptr) recorded.first_file = &file;
            if (std::ranges::none_of(types, fits)) return {};
            return probes_of(types.size() == 1 ? recorded.fired : shared.by_name[types[0]->name()],
                             {record.id, record.probe_count});
        };
        exec.read(on_session, on_class);
        holds_project_ |= holds_project;
        if (!holds_project) {
            context_.diagnostics.add(useless_data(
                "foreign-coverage", file, "it holds no class of the project",
                "Check that it comes from this project's tests, and that the agent's `includes` cover the project",
                program_));
        }
        return shared;
    }

    /// The class that the module's tests get for a name. Null if there is none, or the build does not tell.
    [[nodiscard]] const program::Class* loaded_by(program::ModuleId module, std::string_view name) const {
        const program::Class* type = program_.from_tests_of(module).find_in_project(name);
        return type != nullptr && (type->module() == module || program_[module].knows_class_path) ? type : nullptr;
    }

    /// Gives the records of a name that several modules have to the class that the tests loaded. Where that is not
    /// known the checksum decides, and classes that it cannot tell apart only may have run.
    void assign(const SharedRecords& records, bool of_one_module, std::string_view name, const FiredProbes& fired) {
        const program::Class* loaded = records.owner ? loaded_by(records.owner, name) : nullptr;
        const std::span<const program::Class* const> types = program_.namesakes(name);
        for (const auto& [version, probes] : fired) {
            std::vector<const program::Class*> matches;
            for (const program::Class* type : types) {
                if (class_id(type->file().bytes.view()) == version.id) matches.push_back(type);
            }
            const bool fits_loaded = std::ranges::count(matches, loaded) > 0;
            if (fits_loaded && of_one_module) matches = {loaded};
            // A version that fits only another module's class may as well be an earlier build of the loaded one.
            const bool is_certain = matches.size() == 1 && (loaded == nullptr || fits_loaded);
            for (const program::Class* type : matches)
                (is_certain ? classes_[type->id()] : doubtful_[type->id()]).add(*records.file, version, probes);
            for (const program::Class* type : types) {
                const bool is_stale = loaded != nullptr ? type == loaded && !fits_loaded : matches.empty();
                if (is_stale) classes_[type->id()].add(*records.file, version, probes);
            }
        }
    }

    [[nodiscard]] Finding judge_by(const Recorded& recorded, const program::CodeLocation& location) const {
        if (recorded.first_file == nullptr) return findings::class_not_loaded;
        const program::Method& method = program_[location.method];
        const std::optional<ClassRun>& run = recorded.run.get([&] { return replay(recorded, *method.owner); });
        if (!run) return findings::stale;

        const Trace trace = (*run)[position_of(method)][location.offset];
        if (trace == Trace::unknown) return findings::probes_unknown;
        return trace == Trace::proven ? findings::probe_hit : findings::probe_missed;
    }

    [[nodiscard]] Finding judge_by_outdated(const program::CodeLocation& location) const {
        const program::Method& method = program_[location.method];
        const auto found = outdated_.find(method.owner->name());
        if (found == outdated_.end()) return findings::class_not_in_report;
        const Outdated& outdated = found->second;
        const auto& run =
            outdated.runs.get(method.owner, [&] { return replay_version(*method.owner, outdated.fired); });
        if (!run) return outdated.names_tests ? findings::outdated_run : findings::stale;
        const Trace trace = (*run)[position_of(method)][location.offset];
        return trace == Trace::proven || trace == Trace::unknown ? findings::outdated_run : findings::probe_missed;
    }

    [[nodiscard]] std::optional<ClassRun> replay(const Recorded& recorded, const program::Class& type) const {
        const std::uint64_t id = project_.id_of(type);
        std::string_view cause = "its checksum differs";
        for (const auto& [version, fired] : recorded.fired) {
            if (version.id != id) continue;
            if (std::optional<ClassRun> run = replay_probes(type.file(), version.probe_count, fired)) return run;
            cause = "its number of probes differs";
        }
        context_.diagnostics.add(stale_class(type, *recorded.first_file, cause, program_));
        return std::nullopt;
    }

    const Project& project_;
    const program::Program& program_;
    const Context& context_;
    std::set<Path> files_;
    IdVector<program::ClassId, Recorded> classes_;
    std::map<program::ClassId, Recorded> doubtful_;  ///< Runs of either this class or a namesake.
    std::map<std::string_view, Outdated> outdated_;
    bool holds_project_ = false;
};

}  // namespace

const Format jacoco_exec{
    .extensions = {".exec"},
    .has_usual_name = [](std::string_view name) { return name.starts_with("jacoco"); },
    .recognises = [](const Buffer& contents) { return contents.view().starts_with("\x01\xC0\xC0"); },
    .read = make_reader<ExecReader>,
};

}  // namespace fika::coverage
