#include "incremental_compiler.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::reduce {
namespace {

constexpr process::Clock::time_point never = process::Clock::time_point::max();

/// Those that the build must have used, since they show in traces and messages, and to reflection.
std::vector<std::string> javac_flags_for(const Codebase& codebase, const std::set<UnitId>& units) {
    constexpr int version_of_java_0 = 44;
    int release = 8;
    bool has_variables = false;
    bool has_parameters = false;
    bool uses_lombok = false;
    for (const UnitId id : units) {
        uses_lombok |= codebase[id].mentions("lombok");
        for (const program::Class* type : codebase[id].classes) {
            const classfile::ClassFile& file = type->file();
            release = std::max(release, file.major_version - version_of_java_0);
            for (const classfile::MethodInfo& method : file.methods) {
                has_variables |= method.code.attributes.find(file.pool, "LocalVariableTable").has_value();
                // Newer compilers describe the parameters that they add themselves, with or without the flag.
                const bool is_plain = !method.is_constructor() && !method.access.is_synthetic() &&
                                      !file.access.is_enum() && file.super_name != "java/lang/Record";
                has_parameters |= is_plain && method.attributes.find(file.pool, "MethodParameters");
            }
        }
    }
    std::vector<std::string> flags{"-source", std::to_string(release), "-target", std::to_string(release)};
    if (!has_variables) flags.emplace_back("-g:source,lines");
    if (has_parameters) flags.emplace_back("-parameters");
    // Other processors write files of their own, whose classes are there already.
    if (uses_lombok && codebase.program().find("lombok/launch/AnnotationProcessorHider") != nullptr) {
        flags.insert(flags.end(), {"-processor", "lombok.launch.AnnotationProcessorHider$AnnotationProcessor"});
    }
    return flags;
}

/// A variant that lacks its `package` line puts its classes elsewhere, so the file's name alone may have to do.
UnitId unit_that_made(const classfile::ClassFile& file, const Codebase& codebase, const std::set<UnitId>& units) {
    UnitId namesake = *units.begin();
    for (const UnitId id : units) {
        const std::string& path = codebase[id].path;
        if (after_last(path, '/') != file.source_file) continue;
        if (before_last(path, '/') == before_last(file.name, '/')) return id;
        namesake = id;
    }
    return namesake;
}

}  // namespace

IncrementalCompiler::IncrementalCompiler(const Codebase& codebase, std::span<const UnitId> units,
                                         std::span<const Listing> files, UnitId test, worker::Worker& worker,
                                         Diagnostics& diagnostics)
    : codebase_(codebase), units_(units), files_(files) {
    const auto keep_as_built = [&](UnitId id, const std::string& why) {
        diagnostics.add("not-recompiled", codebase[id].path,
                        why + ". Its classes are used as built, and all that they may need is kept");
    };
    Units all(units.begin(), units.end());
    if (can_compile(test)) all.insert(test);
    for (const UnitId unit : units) {
        for (const UnitId user : codebase[unit].users) {
            can_compile(user) ? void(all.insert(user)) : keep_as_built(user, "it has no Java source");
        }
    }
    flags_ = javac_flags_for(codebase, all);

    while (true) {
        original_ = compile({.variant = original_variant(files)}, all, worker, never);
        if (original_.abandoned) throw Stopped();
        if (original_.succeeded()) return;
        const worker::CompileError& first = original_.errors.front();
        const std::size_t before = all.size();
        for (const worker::CompileError& error : original_.errors) {
            const auto unit = std::ranges::find(all, error.path, [&](UnitId id) { return codebase[id].path; });
            if (unit == all.end() || std::ranges::count(units, *unit) > 0) continue;
            keep_as_built(*unit, "javac rejects it: " + error.describe());
            broken_.insert(*unit);
            all.erase(unit);
        }
        if (all.size() == before) {
            throw InputError(first.path.empty() ? "javac" : fmt::format("{}:{}", first.path, first.line),
                             "it does not compile as it is: " + first.message,
                             "Add what it lacks with --classpath. If the build has steps of its own, such as an "
                             "annotation processor, give --compile-command and --test-command");
        }
    }
}

Build IncrementalCompiler::update(const Build& base, const Variant& variant, worker::Worker& worker,
                                  process::Clock::time_point end) const {
    Units changed;
    for (std::size_t file = 0; file < variant.size(); ++file) {
        if (variant[file] != base.variant[file]) changed.insert(units_[file]);
    }
    return changed.empty() ? base : compile_with_affected(base, variant, std::move(changed), worker, end);
}

Build IncrementalCompiler::rebuild(const Variant& variant, worker::Worker& worker) const {
    Units all;
    for (const auto& entry : original_.units) all.insert(entry.first);
    return compile_with_affected(original_, variant, std::move(all), worker, never);
}

/// A recompiled file can change in turn, as when its constant is made of another's, so this goes on until none does.
Build IncrementalCompiler::compile_with_affected(const Build& base, const Variant& variant, Units units,
                                                 worker::Worker& worker, process::Clock::time_point end) const {
    while (true) {
        Build build = compile({.variant = variant, .units = base.units}, units, worker, end);
        if (!build.succeeded()) return build;
        Units wider = units;
        for (const UnitId id : units) {
            const Abi::Change change = change_of(id, base, build);
            if (change.items.empty()) continue;
            for (const UnitId user : codebase_[id].users) {
                if (units.contains(user) || !is_affected(user, id, change)) continue;
                if (!can_compile(user)) return {.errors = {{codebase_[user].path, 0, "it would no longer link"}}};
                wider.insert(user);
            }
        }
        if (wider == units) return build;
        units = std::move(wider);
    }
}

Abi::Change IncrementalCompiler::change_of(UnitId id, const Build& from, const Build& to) const {
    const Abi& after = to.units.at(id)->abi;
    if (from.units.contains(id)) return from.units.at(id)->abi.change_to(after);
    Abi built;
    for (const program::Class* type : codebase_[id].classes) built.add(type->file());
    return built.change_to(after);
}

bool IncrementalCompiler::is_affected(UnitId user, UnitId changed, const Abi::Change& change) const {
    const Unit& unit = codebase_[user];
    if (change.is_sweeping) return true;
    if (can_compile(user)) {
        // A subclass can come to lack a method without ever naming it.
        const auto extends_it = [&](const program::Class* type) {
            const program::Lineage& lineage = codebase_.program().lineage(*type);
            return std::ranges::any_of(codebase_[changed].classes,
                                       [&](const program::Class* other) { return lineage.includes(*other); });
        };
        return std::ranges::any_of(unit.classes, extends_it) ||
               std::ranges::any_of(change.items, [&](const Abi::Item& item) { return unit.mentions(item.name); });
    }
    return std::ranges::any_of(change.items, [&](const Abi::Item& item) {
        if (item.kind == Abi::Item::Kind::constant) return true;
        const bool may_be_constructor = item.owner.ends_with(item.name) && unit.mentions(item.owner);
        return unit.mentions(item.descriptor) && (unit.mentions(item.name) || may_be_constructor);
    });
}

Build IncrementalCompiler::compile(Build build, const Units& units, worker::Worker& worker,
                                   process::Clock::time_point end) const {
    std::vector<worker::SourceFile> sources;
    std::map<UnitId, std::shared_ptr<Compiled>> made;
    for (const UnitId id : units) {
        const auto file = static_cast<std::size_t>(std::ranges::find(units_, id) - units_.begin());
        sources.push_back({codebase_[id].path,
                           file < files_.size() ? files_[file].text(build.variant[file]) : codebase_[id].source->text});
        build.units[id] = made[id] = std::make_shared<Compiled>();
    }
    worker::CompileOptions options{.flags = flags_, .classes = classes_of(build, &Compiled::classes)};
    options.deadline.end = end;
    worker::Compilation compilation = worker::compile(worker, sources, options);
    build.abandoned = compilation.outcome == worker::Outcome::abandoned;
    build.errors = std::move(compilation.errors);
    if (!build.succeeded()) return build;

    for (worker::ClassBytes& type : compilation.classes) {
        const classfile::ClassFile file = classfile::parse(Buffer::copy_of(type.bytes));
        Compiled& compiled = *made[unit_that_made(file, codebase_, units)];
        compiled.abi.add(file);
        compiled.classes.push_back(std::move(type));
    }
    for (const auto& entry : made) entry.second->guarded = worker::with_guards(worker, entry.second->classes);
    return build;
}

worker::Classes IncrementalCompiler::classes_of(const Build& build, worker::Classes Compiled::*which) const {
    worker::Classes classes;
    for (const auto& [id, compiled] : build.units) {
        const worker::Classes& made = (*compiled).*which;
        classes.insert(classes.end(), made.begin(), made.end());
        for (const program::Class* type : codebase_[id].classes) {
            if (std::ranges::count(made, type->name(), &worker::ClassBytes::name) == 0) {
                classes.push_back({std::string(type->name()), {}});
            }
        }
    }
    return classes;
}

}  // namespace fika::reduce
