#pragma once

#include <functional>

#include "fika/support/base/json_writer.hpp"
#include "fika/support/base/output_file.hpp"
#include "fika/support/base/workers.hpp"

namespace fika {

/// A JSON document on its way into a file. Memory does not grow with the document.
class JsonFile : public JsonWriter {
public:
    explicit JsonFile(OutputFile& file) : JsonWriter(pending_), file_(file) {}

    /// Writes an array whose items are rendered on all threads. `render(json, index)` writes exactly one value.
    void array(std::size_t count, const Workers& workers, const std::function<void(JsonWriter&, std::size_t)>& render);

    /// Call this after the last value.
    void flush();

private:
    std::string pending_;
    OutputFile& file_;
};

}  // namespace fika
