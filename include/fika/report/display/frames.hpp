#pragma once

#include "fika/report/display/why.hpp"

namespace fika::report {

/// A place in a method, ready to print.
struct Frame {
    std::string method;
    std::optional<std::string> file;
    std::optional<classfile::Line> line;
    bool in_project = false;
    std::optional<std::string> dependency;
    std::optional<library::Link> link;  ///< From the frame before.

    [[nodiscard]] std::string place() const;
};

/// Without an offset, the line is the method's first.
Frame frame_of(const Why& why, const program::Method& method, std::optional<classfile::Offset> offset = {});

/// From an entry point of the project, where there is one, to the result's method. None if there is no path.
std::vector<Frame> frames_of(const Why& why, const library::Result& result);

/// Unlike `signature`, it copes with a damaged descriptor, since library methods are checked only when reached.
std::string unchecked_signature(const program::Program& program, const classfile::MemberRef& method,
                                const program::Class* witness);

/// One reason why a path could be hidden.
struct BlindSpot {
    std::string_view kind;
    std::optional<Frame> frame;
    std::string target;  ///< What cannot be followed.
};

/// Grouped by kind, the project's own first.
std::vector<BlindSpot> list_blind_spots(const Why& why);

/// `3 reflective calls`.
std::string count_blind_spots(std::string_view kind, std::size_t count);

/// The groups of `spots` that have one kind.
std::vector<std::span<const BlindSpot>> by_kind(std::span<const BlindSpot> spots);

}  // namespace fika::report
