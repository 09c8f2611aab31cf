#include <algorithm>

#include <fmt/core.h>

#include "fika/execution/worker/probes.hpp"
#include "fika/support/base/error.hpp"
#include "probe_code.hpp"
#include "site_probes.hpp"

namespace fika::worker {
namespace {

struct SiteCopy {
    classfile::Offset offset;
    ProbeId probe;
};

/// What one method is to get.
struct MethodProbes {
    std::vector<SiteCopy> sites;
    std::vector<Probe> probes;
    ProbeId first;
    bool has_sites = false;  ///< Set once they are in.
};

class Instrumenter {
public:
    Instrumenter(const program::Program& program, const ProbePlan& plan, const Context& context)
        : program_(program), plan_(plan), context_(context), methods_(program.method_count()) {}

    Instrumented run() {
        const auto classes = program_.classes();
        plan_sites();
        context_.workers.for_each(classes.size(), [&](std::size_t at) {
            for (const program::Method& method : classes[at]->methods())
                methods_[method.id].probes = list_probes(method, plan_);
        });
        number_probes();
        result_.classes = context_.workers.map(classes.size(), [&](std::size_t at) { return rewrite(*classes[at]); });
        std::erase_if(result_.classes, [](const ClassBytes& type) { return type.bytes.empty(); });
        give_up_lost_sites();
        return std::move(result_);
    }

private:
    void plan_sites() {
        result_.sites = context_.workers.map(plan_.sites.size(), [&](std::size_t at) {
            return check_for(program_, plan_.sites[at], plan_.sites[at].locations.front());
        });
        for (const Site& site : plan_.sites) {
            const program::CodeLocation first = site.locations.front();
            const classfile::Line line = program_[first.method].line_table().line_at(first.offset).value_or(0);
            const ProbeId probe = result_.probes.add({Probe::Kind::site, first, 0, line});
            if (result_.sites[probe.index()].kind == SiteCheck::Kind::unwatched) continue;
            for (const program::CodeLocation at : site.locations)
                methods_[at.method].sites.push_back({at.offset, probe});
        }
    }

    void number_probes() {
        for (MethodProbes& method : methods_) {
            if (method.probes.empty()) continue;
            method.first = ProbeId(result_.probes.size());
            for (const Probe& probe : method.probes) result_.probes.add(probe);
            const program::Method& definition = program_[method.probes.front().at.method];
            for (auto& table : switch_keys_of(*definition.info, method.probes, method.first))
                result_.switch_keys.push_back(std::move(table));
        }
    }

    /// Without bytes if the class stays as it is.
    ClassBytes rewrite(const program::Class& type) {
        ClassEditor editor(type.file());
        for (const program::Method& method : type.methods()) {
            MethodProbes& wanted = methods_[method.id];
            wanted.has_sites =
                rewrite(editor, method, true) || (!wanted.sites.empty() && rewrite(editor, method, false));
        }
        try {
            return {std::string(type.name()), editor.changed() ? editor.bytes() : ""};
        } catch (const FormatError& error) {
            report(std::string(type.name()), error);
            for (const program::Method& method : type.methods()) methods_[method.id].has_sites = false;
            return {};
        }
    }

    /// A method that is too large for all its probes may still have room for its sites.
    bool rewrite(ClassEditor& editor, const program::Method& method, bool in_full) const {
        const MethodProbes& wanted = methods_[method.id];
        try {
            CodeEdits edits;
            if (in_full) add_probes(editor, *method.info, wanted.probes, wanted.first, edits);
            if (in_full && plan_.guards) add_guards(editor, *method.info, edits);
            for (const SiteCopy& site : wanted.sites)
                add_site_probe(editor, *method.info, site.offset, result_.sites[site.probe.index()], site.probe, edits);
            editor.edit(*method.info, edits);
            return true;
        } catch (const FormatError& error) {
            report(fmt::format("{}.{}{}", method.owner->name(), method.name(), method.descriptor()), error);
            return false;
        }
    }

    void report(std::string location, const FormatError& error) const {
        context_.diagnostics.add("not-instrumented", std::move(location),
                                 fmt::format("{}, so some of what it does is not seen", error.what()));
    }

    void give_up_lost_sites() {
        for (std::size_t at = 0; at < plan_.sites.size(); ++at) {
            const auto is_probed = [&](program::CodeLocation copy) { return methods_[copy.method].has_sites; };
            if (std::ranges::none_of(plan_.sites[at].locations, is_probed))
                result_.sites[at] = {.unwatched_because = "its method has no room for a probe"};
        }
    }

    const program::Program& program_;
    const ProbePlan& plan_;
    const Context& context_;
    IdVector<program::MethodId, MethodProbes> methods_;
    Instrumented result_;
};

std::string guarded(std::string_view bytes) {
    const classfile::ClassFile file = classfile::parse(Buffer({}, bytes));
    check_methods(file);
    ClassEditor editor(file);
    for (const classfile::MethodInfo& method : file.methods) {
        CodeEdits edits;
        add_guards(editor, method, edits);
        editor.edit(method, edits);
    }
    return editor.bytes();
}

}  // namespace

Instrumented instrument(const Runtime& /*runtime*/, const program::Program& program, const ProbePlan& plan,
                        const Context& context) {
    return Instrumenter(program, plan, context).run();
}

Classes with_guards(Worker& /*worker*/, Classes classes) {
    for (ClassBytes& type : classes) {
        try {
            if (!type.bytes.empty()) type.bytes = guarded(type.bytes);
        } catch (const FormatError&) {
            continue;  // Guards only save time: without them, the deadline ends the JVM.
        }
    }
    return classes;
}

}  // namespace fika::worker
