#include "fika/report/display/frames.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "fika/model/program/nesting.hpp"
#include "fika/report/display/names.hpp"
#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::report {
namespace {

using library::Link;

Link link_of(callgraph::EdgeKind kind) {
    switch (kind) {
        case callgraph::EdgeKind::direct: return Link::call;
        case callgraph::EdgeKind::dispatch: return Link::dispatch;
        case callgraph::EdgeKind::reference: return Link::function;
        case callgraph::EdgeKind::callback: return Link::callback;
        case callgraph::EdgeKind::static_field:
        case callgraph::EdgeKind::initialisation: return Link::initialisation;
        case callgraph::EdgeKind::reflective: return Link::reflection;
    }
    return Link::call;
}

std::optional<classfile::Line> line_in(const program::Method& method, std::optional<classfile::Offset> offset) {
    try {
        return method.line_table().line_at(offset.value_or(0));
    } catch (const FormatError&) {
        return std::nullopt;  // The method is among the blind spots.
    }
}

std::vector<Frame> project_frames(const Why& why, const reach::Site& site) {
    const program::Program& program = why.findings.program;
    std::vector<reach::Step> steps = why.findings.shortest_path(site);
    if (steps.empty()) steps.push_back({site.caller(), site.at()});
    std::vector<Frame> frames;
    std::optional<Link> link;
    for (const reach::Step& step : steps) {
        Frame& frame = frames.emplace_back(frame_of(why, program[step.method]));
        if (step.kind != callgraph::EdgeKind::initialisation)
            frame.line = line_in(program[step.at.method], step.at.offset);
        frame.link = link;
        link = link_of(step.kind);
    }
    return frames;
}

}  // namespace

std::string_view word_for(library::Evidence evidence) {
    constexpr std::array<std::string_view, 4> words{"no-path", "reachable", "site-executed", "executed"};
    return words.at(static_cast<std::size_t>(evidence));
}

std::string Frame::place() const { return line ? fmt::format("{}:{}", file.value_or(""), *line) : file.value_or(""); }

std::string unchecked_signature(const program::Program& program, const classfile::MemberRef& method,
                                const program::Class* witness) {
    try {
        return signature(program, method, witness);
    } catch (const FormatError&) {
        return fmt::format("{}.{}", dotted_name(program, method.owner, witness), method.name);
    }
}

Frame frame_of(const Why& why, const program::Method& method, std::optional<classfile::Offset> offset) {
    const program::Class& owner = *method.owner;
    return {.method = unchecked_signature(why.findings.program, method.ref(), &owner),
            .file = owner.source_path(),
            .line = line_in(method, offset),
            .in_project = owner.in_project(),
            .dependency = owner.in_project() ? std::nullopt : why.suppliers.of(owner.name())};
}

std::vector<Frame> frames_of(const Why& why, const library::Result& result) {
    if (!result.trace.site) return {};
    std::vector<Frame> frames = project_frames(why, why.findings.sites[result.trace.site]);
    for (const library::Hop& hop : result.trace.hops)
        frames.emplace_back(frame_of(why, *hop.method, hop.leaves_at)).link = hop.link;
    if (result.is_missing) {
        frames.push_back({.method = unchecked_signature(why.findings.program, result.method, result.witness),
                          .dependency = why.suppliers.of(result.method.owner),
                          .link = Link::missing});
    }
    return frames;
}

std::vector<BlindSpot> list_blind_spots(const Why& why) {
    const program::Program& program = why.findings.program;
    const library::BlindSpots& blind = why.blind_spots;
    std::vector<BlindSpot> spots;
    if (blind.no_class_path) spots.push_back({"no-class-path", {}, {}});
    if (blind.no_jdk) spots.push_back({"no-jdk", {}, {}});
    HashSet<std::string_view> missing;
    // A missing class is one blind spot, however often it is used.
    for (const bool in_project : {true, false}) {
        for (const library::BrokenReference& broken : blind.broken_references) {
            const program::Class& user = *broken.method->owner;
            if (user.in_project() != in_project) continue;
            if (broken.missing_class.empty()) {
                const std::string owner = dotted_name(program, broken.target.owner, &user);
                spots.push_back({"missing-member", frame_of(why, *broken.method, broken.offset),
                                 fmt::format("{}.{}", owner, broken.target.name)});
            } else if (missing.insert(broken.missing_class).second) {
                spots.push_back({"missing-class", frame_of(why, *broken.method, broken.offset),
                                 dotted_name(program, broken.missing_class, &user)});
            }
        }
    }
    for (const callgraph::UnresolvedReflection& call : blind.reflection) {
        spots.push_back({"reflection", frame_of(why, *call.method, call.offset),
                         fmt::format("{}.{}", replaced(call.api.owner, '/', '.'), call.api.name)});
    }
    for (const library::JdkService& use : blind.jdk_services)
        spots.push_back({"jdk-service", frame_of(why, *use.method, use.offset), replaced(use.provider, '/', '.')});
    for (const library::JdkEntry& entry : blind.jdk_entries) {
        spots.push_back({"jdk-entry", frame_of(why, *entry.method, entry.offset),
                         unchecked_signature(program, entry.target->ref(), entry.target->owner)});
    }
    for (const program::Method* method : blind.native_methods) spots.push_back({"native", frame_of(why, *method), {}});
    for (const program::Method* method : blind.unreadable_methods)
        spots.push_back({"unreadable", frame_of(why, *method), {}});

    std::ranges::stable_sort(spots, {}, [](const BlindSpot& spot) {
        return std::tuple(spot.frame.has_value(), spot.kind, spot.frame && !spot.frame->in_project);
    });
    return spots;
}

std::string count_blind_spots(std::string_view kind, std::size_t count) {
    if (kind == "no-class-path") return "no class path";
    if (kind == "no-jdk") return "no JDK to say what it calls back";
    if (kind == "missing-class") return counted(count, "missing class", "missing classes");
    if (kind == "missing-member") return counted(count, "use of a missing member", "uses of missing members");
    if (kind == "reflection") return counted(count, "reflective call") + " with computed names";
    if (kind == "jdk-entry") return counted(count, "method") + " that the JDK may run with no call site";
    if (kind == "jdk-service") return counted(count, "provider") + " that the JDK may load";
    return counted(count, fmt::format("{} method", kind));
}

std::vector<std::span<const BlindSpot>> by_kind(std::span<const BlindSpot> spots) {
    std::vector<std::span<const BlindSpot>> groups;
    while (!spots.empty()) {
        const auto size = static_cast<std::size_t>(std::ranges::count(spots, spots.front().kind, &BlindSpot::kind));
        groups.push_back(spots.first(size));
        spots = spots.subspan(size);
    }
    return groups;
}

}  // namespace fika::report
