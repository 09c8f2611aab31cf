#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fika/input/classfile/line_table.hpp"

/// The formats that only say which lines were hit.
namespace fika::coverage {

/// When the tool that measured takes a line for hit.
enum class Marking : std::uint8_t {
    jacoco,    ///< Once one of JaCoCo's probes proves any of its instructions.
    at_start,  ///< As soon as one of its runs of code begins.
    unknown,   ///< In either way: a converter may have stood between.
};

struct LineHits {
    bool is_hit = false;
    std::uint32_t branches = 0;
    std::uint32_t branches_taken = 0;
    std::uint32_t instructions = 0;  ///< As IntelliJ counts them, or 0.

    /// Takes in another record of the same line.
    void add(const LineHits& other);
};

struct MethodHits {
    std::string owner;  ///< `shop/Till`.
    std::string name;
    std::string descriptor;
    std::optional<bool> is_hit;
};

/// A record about a source file, or about some of its classes.
struct FileHits {
    std::string path;  ///< As the report gives it, if at all, with `/` between its parts.
    std::vector<std::string> classes;
    std::vector<MethodHits> methods;
    std::map<classfile::Line, LineHits> lines;
    Marking marking = Marking::unknown;
};

/// Each takes the bytes of a file, and throws FormatError.
std::vector<FileHits> parse_cobertura(std::string_view bytes);
std::vector<FileHits> parse_intellij_binary(std::string_view bytes);
std::vector<FileHits> parse_intellij_xml(std::string_view bytes);
std::vector<FileHits> parse_lcov(std::string_view bytes);

}  // namespace fika::coverage
