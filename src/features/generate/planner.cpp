#include <algorithm>

#include "combinatorial.hpp"
#include "fika/features/generate/covering_array.hpp"
#include "fika/input/classfile/descriptor.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::generate {
namespace {

using program::Class;
using sequence::descriptor_of;

/// docs/combinatorial.md states these bounds.
constexpr std::size_t most_types_of_parameter = 8;
constexpr double most_combinations = 4096;

/// Of the types of each `level` parameters, summed: an upper bound of what the rows have to cover.
double combination_count(const std::vector<Domain>& domains, unsigned level) {
    std::vector<double> of_size{1};
    for (const Domain& domain : domains) {
        if (domain.types.size() == 1) continue;
        if (of_size.size() <= level) of_size.push_back(0);
        for (std::size_t size = of_size.size() - 1; size > 0; --size) {
            of_size[size] += of_size[size - 1] * static_cast<double>(domain.types.size());
        }
    }
    return of_size.back();
}

/// The classes that the method's own code tests for or casts to.
std::vector<std::string_view> classes_tested_in(const program::Method& method) {
    std::vector<std::string_view> names;
    for (const classfile::Instruction& instruction : method.code().instructions()) {
        const classfile::Opcode opcode = instruction.opcode;
        if (opcode == classfile::Opcode:: instanceof || opcode == classfile::Opcode::checkcast)
            names.push_back(method.owner->file().pool.class_name(instruction.pool_index()));
    }
    return names;
}

}  // namespace

std::size_t Plan::row_count(std::optional<Row::State> state) const {
    std::size_t count = 0;
    for (const MethodPlan& method : methods) {
        for (const Row& row : method.rows) count += !state || row.state == state ? 1 : 0;
    }
    return count;
}

std::size_t Plan::bounded_parameters() const {
    std::size_t count = 0;
    for (const MethodPlan& method : methods) {
        for (const Domain& domain : method.parameters) count += domain.omitted > 0 ? 1 : 0;
    }
    return count;
}

void merge(std::optional<Plan>& all, std::optional<Plan> more) {
    if (!more) return;
    if (!all) all = Plan{.level = more->level};
    std::ranges::move(more->methods, std::back_inserter(all->methods));
    for (Block& block : more->blocks) {
        if (std::ranges::count(all->blocks, block) == 0) all->blocks.push_back(std::move(block));
    }
}

Planner::Planner(const sequence::Types& types, construction::Makers& makers, unsigned level)
    : types_(types), makers_(makers), level_(level) {
    // The most usual go first. The catalogue has the ways to make each.
    std::vector<std::string_view> names{"java/lang/String",    "java/lang/Integer",   "java/util/ArrayList",
                                        "java/lang/Double",    "java/util/HashMap",   "java/lang/Boolean",
                                        "java/lang/Long",      "java/lang/Character", "java/math/BigDecimal",
                                        "java/math/BigInteger"};
    for (const construction::Maker& maker : construction::jdk_makers(types.program())) {
        const std::string_view name = maker.owner->name();
        if (maker.is_constructor() && std::ranges::count(names, name) == 0) names.push_back(name);
    }
    for (const std::string_view name : names) {
        if (const Class* type = types.program().find(name)) in_jdk_.push_back(type);
    }
}

/// The type itself, and then in turn one of the project, one of the JDK and one of a dependency.
const Planner::Classes& Planner::ranked_subtypes(const Class& type, std::string_view package) {
    const std::string key = std::string(type.name()).append(1, ' ').append(package);
    if (const auto* known = lookup(ranked_, key)) return **known;

    std::array<Classes, 3> groups;
    const bool is_closed = type.access().is_final() || type.access().is_enum();
    for (const Class* subtype : is_closed ? std::span<const Class* const>() : makers_.subtypes(type)) {
        if (subtype != &type && types_.is_accessible(descriptor_of(subtype->name()), package)) {
            groups[subtype->in_project() ? 0 : 2].push_back(subtype);
        }
    }
    for (Classes& group : groups) {
        std::ranges::sort(group, {}, [&](const Class* of) { return std::pair(of->package() != package, of->name()); });
    }
    for (const Class* subtype : in_jdk_) {
        if (subtype != &type && types_.program().lineage(*subtype).includes(type)) groups[1].push_back(subtype);
    }

    auto ranked = std::make_unique<Classes>();
    if (!type.access().is_abstract()) ranked->push_back(&type);
    for (std::size_t at = 0; at < std::max({groups[0].size(), groups[1].size(), groups[2].size()}); ++at) {
        for (const Classes& group : groups) {
            if (at < group.size()) ranked->push_back(group[at]);
        }
    }
    return *(ranked_[key] = std::move(ranked));
}

Domain Planner::domain_of(std::string_view declared, const program::Method& method) {
    Domain domain{.declared = std::string(declared)};
    const Class* type = types_.find(declared);
    const Classes none;
    const Classes& ranked = type != nullptr ? ranked_subtypes(*type, method.owner->package()) : none;
    const auto take = [&](const Class& subtype) {
        std::string name = descriptor_of(subtype.name());
        if (domain.types.size() < most_types_of_parameter && std::ranges::count(domain.types, name) == 0) {
            domain.types.push_back(std::move(name));
        }
    };
    if (ranked.size() > 1) {
        for (const std::string_view name : classes_tested_in(method)) {
            const Class* tested = types_.program().find(name);
            if (tested == nullptr) continue;
            auto found = std::ranges::find(ranked, tested);
            const auto passes = [&](const Class* subtype) {
                return types_.program().lineage(*subtype).includes(*tested);
            };
            if (found == ranked.end()) found = std::ranges::find_if(ranked, passes);
            if (found != ranked.end()) take(**found);
        }
    }
    for (std::size_t at = 0; at < ranked.size() && domain.types.size() < most_types_of_parameter; ++at)
        take(*ranked[at]);
    domain.omitted = ranked.size() - domain.types.size();
    if (domain.types.empty()) domain.types.push_back(domain.declared);
    return domain;
}

MethodPlan Planner::plan(const program::Method& method) {
    MethodPlan plan{.method = &method};
    for (const classfile::Type type : classfile::parse_method_type(method.descriptor()).parameters) {
        plan.parameters.push_back(domain_of(type.descriptor, method));
    }
    while (combination_count(plan.parameters, level_) > most_combinations) {
        // Of equally large ones, the last gives way.
        Domain& largest = *std::ranges::max_element(plan.parameters.rbegin(), plan.parameters.rend(), {},
                                                    [](const Domain& domain) { return domain.types.size(); });
        largest.types.pop_back();
        ++largest.omitted;
    }
    std::vector<unsigned> sizes;
    for (const Domain& domain : plan.parameters) sizes.push_back(static_cast<unsigned>(domain.types.size()));
    for (std::vector<unsigned>& choices : covering_array(sizes, level_))
        plan.rows.push_back({.choices = std::move(choices)});
    return plan;
}

}  // namespace fika::generate
