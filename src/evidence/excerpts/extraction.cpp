#include <algorithm>
#include <memory>

#include "excerpts.hpp"
#include "fika/input/source/kotlin_text.hpp"
#include "fika/model/sourcemap/inlined_code.hpp"
#include "fika/support/base/strings.hpp"
#include "setup.hpp"

namespace fika::excerpts {
namespace {

using program::ClassId;

bool is_from_jdk(const program::Program& program, const source::Import& import) {
    if (import.name.starts_with("java.") || import.name.starts_with("jdk.")) return true;
    // Some of the name is a package, and the rest names classes and members.
    const std::string name = replaced(import.name, '.', '/');
    std::string_view package = before_last(name, '/');
    while (!after_last(package, '/').empty() && after_last(package, '/').front() < 'a')
        package = before_last(package, '/');
    return program.has_jdk() ? program.jdk_has_package(package) : name.starts_with("sun/");
}

/// What is wanted of one file, and then what it gave.
struct FileJob {
    const program::Class* type;
    std::size_t bytecode_size = 0;
    std::vector<ExcerptId> excerpts;
    std::vector<ClassSetup*> setups;

    IdVector<TextId, std::string> texts;
    std::vector<std::string> imports;
};

class Extraction {
public:
    Extraction(const program::Program& program, const IdVector<ExcerptId, Lead>& leads, Records& records)
        : program_(program),
          leads_(leads),
          records_(records),
          file_of_(program.classes().size()),
          class_setups_(program.classes().size()) {
        records.excerpts = IdVector<ExcerptId, Excerpt>(leads.size());
        for (std::size_t index = 0; index < leads.size(); ++index) {
            job_for(source::file_of(program, program[leads[ExcerptId(index)].method])).excerpts.emplace_back(index);
        }
        for (const Approach& approach : records.approaches) want_setup(*program[approach.entry_point].owner, true);
        for (const program::Class* type : entry_classes_) {
            for (const program::Class* ancestor : project_lineage(*type)) want_setup(*ancestor, false);
        }
    }

    void run(const source::SourceIndex& sources, const Context& context) {
        std::vector<FileId> order;
        for (std::size_t index = 0; index < jobs_.size(); ++index) order.emplace_back(index);
        std::ranges::stable_sort(order, std::greater(), [&](FileId id) { return jobs_[id].bytecode_size; });
        context.workers.for_each(order.size(), [&](std::size_t at) { extract(order[at], sources, context); });
        gather_texts();
        gather_imports();
        gather_setups();
    }

private:
    FileJob& job_for(const program::Class& type) {
        FileId& id = file_of_[type.id()];
        if (!id) {
            FileId& shared = file_by_path_[std::to_string(type.artifact().index()) + ':' + type.source_path()];
            if (!shared) shared = jobs_.add({&type});
            id = shared;
            jobs_[id].bytecode_size += type.file().bytes.size();
        }
        return jobs_[id];
    }

    void want_setup(const program::Class& type, bool has_entry_points) {
        std::unique_ptr<ClassSetup>& setup = class_setups_[type.id()];
        if (setup) return;
        setup = std::make_unique<ClassSetup>(type, has_entry_points);
        job_for(type).setups.push_back(setup.get());
        if (has_entry_points) entry_classes_.push_back(&type);
    }

    [[nodiscard]] std::vector<const program::Class*> project_lineage(const program::Class& type) const {
        std::vector<const program::Class*> classes = program_.lineage(type).classes;
        std::erase_if(classes, [](const program::Class* ancestor) { return !ancestor->in_project(); });
        return classes;
    }

    void extract(FileId id, const source::SourceIndex& sources, const Context& context) {
        FileJob& job = jobs_[id];
        const program::Program& view = program_.from(*job.type);
        source::Focus focus;
        bool is_needed = !job.excerpts.empty();
        for (ClassSetup* setup : job.setups) is_needed |= setup->choose(view, focus);
        if (!is_needed) return;
        for (const ExcerptId excerpt : job.excerpts)
            source::focus_on(focus, view, program_[leads_[excerpt].method], source::Detail::body);

        ParsedFile file(view, *job.type, focus, sources, context);
        std::ranges::stable_sort(job.excerpts, {}, [&](ExcerptId excerpt) { return leads_[excerpt].method; });
        for (auto next = job.excerpts.begin(); next != job.excerpts.end();) {
            const program::MethodId method = leads_[*next].method;
            ExcerptMaker maker(file, program_[method]);
            for (; next != job.excerpts.end() && leads_[*next].method == method; ++next) {
                records_.excerpts[*next] = maker.make(leads_[*next]);
                records_.excerpts[*next].file = id;
            }
        }
        for (ClassSetup* setup : job.setups) setup->extract(file);
        const auto read_imports = file.is_kotlin() ? source::kotlin_imports : source::declared_imports;
        for (const source::Import& import : read_imports(file.text())) {
            if (!is_from_jdk(program_, import)) job.imports.push_back(import.line());
        }
        job.texts = file.take_texts();
    }

    void gather_texts() {
        for (FileJob& job : jobs_) {
            const std::size_t first = records_.texts.size();
            for (std::string& text : job.texts) records_.texts.add(std::move(text));
            for (ClassSetup* setup : job.setups) setup->renumber(first);
            for (const ExcerptId excerpt : job.excerpts) {
                for (Excerpt::Part& part : records_.excerpts[excerpt].parts)
                    part.text = TextId(first + part.text.index());
            }
        }
    }

    void gather_imports() {
        HashMap<std::string_view, ImportId> ids;
        std::vector<std::string_view> lines;
        for (const FileJob& job : jobs_) {
            for (const std::string& line : job.imports) {
                if (ids.try_emplace(line).second) lines.push_back(line);
            }
        }
        std::ranges::sort(lines);
        for (const std::string_view line : lines) ids[line] = records_.imports.add(std::string(line));
        for (const FileJob& job : jobs_) {
            std::vector<ImportId> imports;
            for (const std::string& line : job.imports) imports.push_back(ids[line]);
            sort_unique(imports);
            records_.imports_by_file.add(std::move(imports));
        }
    }

    void gather_setups() {
        IdVector<ClassId, SetupId> setup_of(program_.classes().size());
        for (const program::Class* type : entry_classes_) {
            std::vector<const ClassSetup*> lineage;
            for (const program::Class* ancestor : project_lineage(*type))
                lineage.push_back(class_setups_[ancestor->id()].get());
            setup_of[type->id()] = records_.setups.add(ClassSetup::combine(lineage));
        }
        for (Approach& approach : records_.approaches)
            approach.setup = setup_of[program_[approach.entry_point].owner->id()];
    }

    const program::Program& program_;
    const IdVector<ExcerptId, Lead>& leads_;
    Records& records_;
    IdVector<FileId, FileJob> jobs_;
    HashMap<std::string, FileId> file_by_path_;
    IdVector<ClassId, FileId> file_of_;
    IdVector<ClassId, std::unique_ptr<ClassSetup>> class_setups_;
    std::vector<const program::Class*> entry_classes_;
};

}  // namespace

void extract_sources(const program::Program& program, const IdVector<ExcerptId, Lead>& leads,
                     const source::SourceIndex& sources, const Context& context, Records& records) {
    Extraction(program, leads, records).run(sources, context);
}

}  // namespace fika::excerpts
