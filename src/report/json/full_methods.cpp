#include "fika/report/json/full_methods.hpp"

#include <algorithm>

#include "fika/evidence/excerpts/test_template.hpp"
#include "fika/model/program/original_names.hpp"
#include "fika/report/json/call_sites.hpp"
#include "fika/support/base/json_file.hpp"

namespace fika::report {
namespace {

std::string_view unquoted(std::string_view json) { return json.substr(1, json.size() - 2); }

/// A JSON string, and where comments can be spliced into it.
struct EscapedText {
    EscapedText() = default;
    explicit EscapedText(std::string_view text) : json(json_string(text)) {
        const std::string_view content = unquoted(json);
        for (std::size_t at = content.find('\\'); at != std::string_view::npos; at = content.find('\\', at + 2)) {
            if (content[at + 1] == 'n') line_ends.push_back(static_cast<std::uint32_t>(at));
        }
        line_ends.push_back(static_cast<std::uint32_t>(content.size()));
    }

    std::string json;
    std::vector<std::uint32_t> line_ends;  ///< From after the opening quote.
};

struct EscapedGoal {
    std::string target;
    std::vector<std::string> site_ids;
    bool covered = false;
};

/// Three arrays, laid out for their place in a record.
struct EscapedSetup {
    std::string constructors;
    std::string fields;
    std::string setters;
};

/// Escapes each shared text once, so that writing a record is little more than copying.
class RecordWriter {
public:
    /// With `original`, records have the form of the original Fika.
    RecordWriter(const program::Program& program, const reach::Sites& sites, const excerpts::Records& records,
                 const Workers& workers, std::span<const reach::SiteId> proven, const excerpts::UsedClasses* original)
        : program_(program), records_(records), original_(original), signatures_(program) {
        texts_ = workers.map(records.texts.size(),
                             [&](std::size_t at) { return EscapedText(records.texts[excerpts::TextId(at)]); });
        goals_ = workers.map(records.goals.size(), [&](std::size_t at) {
            const std::vector<reach::SiteId>& ids = records.goals[excerpts::GoalId(at)].sites;
            const reach::Site& site = sites[ids.front()];
            EscapedGoal goal{json_string(original != nullptr ? program::original_signature(site.target)
                                                             : target_signature(program, site))};
            for (const reach::SiteId id : ids) goal.site_ids.push_back(json_string(site_id(program, sites[id])));
            goal.covered =
                std::ranges::all_of(ids, [&](reach::SiteId id) { return std::ranges::binary_search(proven, id); });
            return goal;
        });
        setups_ = workers.map(records.setups.size(), [&](std::size_t at) {
            const excerpts::Setup& setup = records.setups[excerpts::SetupId(at)];
            return EscapedSetup{array_of(setup.constructors), array_of(setup.fields), array_of(setup.setters)};
        });
        comments_ = workers.map(records.excerpts.size(), [&](std::size_t at) {
            return json_string(records.excerpts[excerpts::ExcerptId(at)].comment);
        });
        for (const std::string& line : records.imports) imports_.push_back(json_string(line));
    }

    void write(JsonWriter& json, const excerpts::Record& record) const {
        const excerpts::Approach& approach = records_.approaches[record.approach];
        const excerpts::Goal& goal = records_.goals[record.goal];
        const EscapedGoal& escaped = goals_[record.goal.index()];
        const EscapedSetup& setup = setups_[approach.setup.index()];
        const std::vector<excerpts::ExcerptId> path = records_.path_of(record);

        json.begin_object();
        json.key("entryPoint");
        write_signature(json, approach.entry_point);
        json.key("thirdPartyMethod").raw(escaped.target);
        json.key("directCaller");
        write_signature(json, goal.caller);
        json.key("path").begin_array();
        for (const excerpts::ExcerptId step : path) write_signature(json, records_.excerpts[step].method);
        json.raw(escaped.target).end_array();
        json.key("methodSources").begin_array();
        for (const excerpts::ExcerptId step : path) write_excerpt(json, step);
        json.end_array();
        json.key("constructors").raw(setup.constructors);
        json.key("fieldDeclarations").raw(setup.fields);
        json.key("setters").raw(setup.setters);
        json.key("imports").begin_array();
        if (original_ != nullptr) {
            for (const std::string_view name : original_->of(record)) json.string(name);
        } else {
            for (const excerpts::ImportId id : records_.imports_of(record)) json.raw(imports_[id.index()]);
        }
        json.end_array();
        json.key("testTemplate").string(test_template(program_, records_, record));
        json.key("conditionCount").number(record.conditions);
        json.key("callCount").number(goal.call_count);
        json.key("covered").boolean(escaped.covered);
        json.key("callSites").begin_array();
        for (const std::string& id : escaped.site_ids) json.raw(id);
        json.end_array();
        if (const std::size_t count = records_.left_out(goal); count > 0) json.key("pathsLeftOut").number(count);
        if (const excerpts::Excerpt* lacking = original_ != nullptr ? records_.first_gap(record) : nullptr)
            json.key("reason").string(lacking->gap);
        json.end_object();
    }

private:
    void write_signature(JsonWriter& json, program::MethodId method) const {
        if (original_ != nullptr) {
            json.string(program::original_signature(program_[method].ref()));
        } else {
            json.raw(signatures_[method]);
        }
    }

    void write_excerpt(JsonWriter& json, excerpts::ExcerptId id) const {
        if (original_ != nullptr && !records_.excerpts[id].gap.empty()) {
            json.raw("null");
            return;
        }
        json.raw("\"");
        std::string_view separator;
        for (const excerpts::Excerpt::Part& part : records_.excerpts[id].parts) {
            json.more(separator);
            separator = "\\n";
            const EscapedText& text = texts_[part.text.index()];
            const std::string_view content = unquoted(text.json);
            std::size_t written = 0;
            for (const std::uint32_t line : part.marked_lines) {
                json.more(content.substr(written, text.line_ends[line] - written))
                    .more(unquoted(comments_[id.index()]));
                written = text.line_ends[line];
            }
            json.more(content.substr(written));
        }
        json.more("\"");
    }

    [[nodiscard]] std::string array_of(const std::vector<excerpts::TextId>& ids) const {
        constexpr unsigned depth_of_members = 3;
        std::string text;
        JsonWriter json(text, depth_of_members);
        json.begin_array();
        for (const excerpts::TextId id : ids) json.raw(texts_[id.index()].json);
        json.end_array();
        return text.substr(text.find('['));
    }

    const program::Program& program_;
    const excerpts::Records& records_;
    const excerpts::UsedClasses* original_;
    JsonSignatures signatures_;
    std::vector<EscapedText> texts_;
    std::vector<EscapedGoal> goals_;
    std::vector<EscapedSetup> setups_;
    std::vector<std::string> comments_;
    std::vector<std::string> imports_;
};

}  // namespace

void write_full_methods(OutputFile& file, const program::Program& program, const reach::Sites& sites,
                        const excerpts::Records& records, const Workers& workers,
                        std::span<const reach::SiteId> proven) {
    const RecordWriter writer(program, sites, records, workers, proven, nullptr);
    JsonFile json(file);
    json.begin_object().key("fullMethodsPaths");
    json.array(records.size(), workers,
               [&](JsonWriter& item, std::size_t at) { writer.write(item, records.items[at]); });
    json.end_object();
    json.flush();
}

OriginalRecords::OriginalRecords(const program::Program& program, const reach::Sites& sites,
                                 const excerpts::Records& records, const Workers& workers)
    : program_(program),
      sites_(sites),
      records_(records),
      workers_(workers),
      used_classes_(program, sites, records, workers) {
    for (const excerpts::Record& record : records.items)
        (records.first_gap(record) == nullptr ? sourced_ : skipped_).push_back(&record);
}

void OriginalRecords::write(OutputFile& full_methods, OutputFile* skipped_paths) const {
    const RecordWriter writer(program_, sites_, records_, workers_, {}, &used_classes_);
    const auto write_part = [&](OutputFile& file, std::string_view key, const Part& part) {
        JsonFile json(file);
        json.begin_object().key(key);
        json.array(part.size(), workers_, [&](JsonWriter& item, std::size_t at) { writer.write(item, *part[at]); });
        json.end_object();
        json.flush();
    };
    write_part(full_methods, "fullMethodsPaths", sourced_);
    if (skipped_paths != nullptr) write_part(*skipped_paths, "skippedPaths", skipped_);
}

}  // namespace fika::report
