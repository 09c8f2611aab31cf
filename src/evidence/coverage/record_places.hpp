#pragma once

#include "fika/evidence/coverage/line_data.hpp"
#include "fika/model/program/program.hpp"
#include "fika/support/base/hash_map.hpp"

namespace fika::coverage {

/// What in the project a record is about.
struct RecordPlace {
    std::vector<const program::Class*> classes;  ///< One for each source file of each module that it may mean.
    std::string module;                          ///< The name of the one that its path lies in, or empty.
    /// Empty if it names its classes. Else its path, since another that ends alike can be of another file.
    std::string path;
};

class RecordPlaces {
public:
    explicit RecordPlaces(const program::Program& program);

    [[nodiscard]] RecordPlace find(const FileHits& record) const;

private:
    [[nodiscard]] std::vector<const program::Class*> classes_at(std::string_view path) const;
    [[nodiscard]] std::string module_at(std::string_view path) const;

    const program::Program& program_;
    HashMap<std::string, std::vector<const program::Class*>> by_file_name_;
};

}  // namespace fika::coverage
