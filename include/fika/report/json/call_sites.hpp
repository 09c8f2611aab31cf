#pragma once

#include "fika/evidence/findings/findings.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/output_file.hpp"

namespace fika::report {

/// What call_sites.json says of its sites beside the findings.
struct SiteListing {
    const std::vector<bool>& is_excluded;
    std::size_t most_entry_points;
};

/// call_sites.json. It ends with the diagnostics, so write it after every stage that can add one.
void write_call_sites(OutputFile& file, const findings::Findings& findings, const SiteListing& listing,
                      const Context& context);

/// Parts that other documents share. The first two write keys into an open object.
void write_site_keys(JsonWriter& json, const program::Program& program, const reach::Site& site);
void write_tally(JsonWriter& json, const reach::Tally& tally);
void write_gaps(JsonWriter& json, std::span<const Gap> gaps);
void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

/// The object that a command prints. It begins with the version of its schema, and ends with the diagnostics.
class JsonDocument : public JsonWriter {
public:
    JsonDocument() : JsonWriter(text_) { begin_object().key("schemaVersion").number(1); }

    std::string finish(std::span<const Diagnostic> diagnostics) {
        write_diagnostics(*this, diagnostics);
        end_object();
        return std::move(text_);
    }

private:
    std::string text_;
};

/// The signatures of project methods as JSON strings, each made when it is first needed. Safe for many threads.
class JsonSignatures {
public:
    explicit JsonSignatures(const program::Program& program) : program_(program), texts_(program.method_count()) {}

    const std::string& operator[](program::MethodId method) const {
        return texts_[method].get(nullptr, [&] { return json_string(signature(program_, program_[method])); });
    }

private:
    const program::Program& program_;
    IdVector<program::MethodId, LazyByKey<std::string>> texts_;  ///< Unlike `Lazy`, it is one word until it is used.
};

}  // namespace fika::report
