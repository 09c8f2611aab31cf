#include "fika/evidence/excerpts/proportion.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "fika/support/base/ascii.hpp"
#include "fika/support/base/hash_map.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::excerpts {
namespace {

std::vector<TextId> texts_of(const Setup& setup) {
    std::vector<TextId> texts = setup.constructors;
    texts.insert(texts.end(), setup.fields.begin(), setup.fields.end());
    texts.insert(texts.end(), setup.setters.begin(), setup.setters.end());
    return texts;
}

std::vector<TextId> texts_of(const Excerpt& excerpt) {
    std::vector<TextId> texts;
    texts.reserve(excerpt.parts.size());
    for (const Excerpt::Part& part : excerpt.parts) texts.push_back(part.text);
    return texts;
}

/// Tells which imports a text may need. Any word of it counts, so none that it does need is missed.
class ImportNames {
public:
    explicit ImportNames(const Records& records) {
        for (std::size_t at = 0; at < records.imports.size(); ++at) {
            const std::string_view line = records.imports[ImportId(at)];
            const std::string_view name = before_last(after_last(line, '.'), ';');
            const bool brings_many = name == "*" || line.starts_with("import module ");
            (brings_many ? on_demand_ : by_name_[name]).emplace_back(at);
        }
    }

    [[nodiscard]] std::vector<ImportId> in(std::string_view text) const {
        std::vector<ImportId> found = on_demand_;
        for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
            while (end < text.size() && is_name_byte(text[end])) ++end;
            if (const auto* ids = end > start ? lookup(by_name_, text.substr(start, end - start)) : nullptr)
                found.insert(found.end(), ids->begin(), ids->end());
        }
        sort_unique(found);
        return found;
    }

private:
    HashMap<std::string_view, std::vector<ImportId>> by_name_;
    std::vector<ImportId> on_demand_;
};

NamedImports find_named_imports(const Records& records, const Workers& workers) {
    const ImportNames names(records);
    const auto of_texts =
        workers.map(records.texts.size(), [&](std::size_t at) { return names.in(records.texts[TextId(at)]); });
    const auto united = [&](const std::vector<TextId>& texts) {
        std::vector<ImportId> all;
        for (const TextId text : texts)
            all.insert(all.end(), of_texts[text.index()].begin(), of_texts[text.index()].end());
        sort_unique(all);
        return all;
    };
    NamedImports named;
    for (const Excerpt& excerpt : records.excerpts) named.of_excerpts.add(united(texts_of(excerpt)));
    for (const Setup& setup : records.setups) named.of_setups.add(united(texts_of(setup)));
    return named;
}

/// The text of the simplest path to each goal, of the second simplest, and so on.
std::array<std::size_t, usual_paths> bytes_by_rank(const Records& records) {
    const auto bytes_of = [&](const std::vector<TextId>& texts) {
        std::size_t bytes = 0;
        for (const TextId text : texts) bytes += records.texts[text].size();
        return bytes;
    };
    IdVector<SetupId, std::size_t> of_setups;
    for (const Setup& setup : records.setups) of_setups.add(bytes_of(texts_of(setup)));
    std::array<std::size_t, usual_paths> sums{};
    for (const Record& record : records.items) {
        std::size_t& sum = sums.at(record.rank);
        sum += of_setups[records.approaches[record.approach].setup];
        for (const ExcerptId step : records.path_of(record)) sum += bytes_of(texts_of(records.excerpts[step]));
        for (const ImportId id : records.imports_of(record)) sum += records.imports[id].size();
    }
    return sums;
}

void keep_paths(Records& records, std::size_t most) {
    records.most_paths = most;
    std::erase_if(records.items, [&](const Record& record) { return record.rank >= most; });
}

}  // namespace

void keep_in_proportion(Records& records, const Workers& workers, std::size_t most_bytes) {
    keep_paths(records, usual_paths);
    auto sums = bytes_by_rank(records);
    if (std::accumulate(sums.begin(), sums.end(), std::size_t{0}) <= most_bytes) return;

    records.named_imports = find_named_imports(records, workers);
    sums = bytes_by_rank(records);
    std::partial_sum(sums.begin(), sums.end(), sums.begin());
    const auto fitting = std::ranges::count_if(sums, [&](std::size_t bytes) { return bytes <= most_bytes; });
    keep_paths(records, std::max<std::size_t>(static_cast<std::size_t>(fitting), 1));
}

}  // namespace fika::excerpts
