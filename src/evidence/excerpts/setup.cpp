#include "setup.hpp"

#include <algorithm>

#include "fika/input/classfile/descriptor.hpp"

namespace fika::excerpts {
namespace {

bool is_constructor(const program::Method& method) {
    return method.info->is_constructor() && !method.access().is_synthetic();
}

bool is_factory(const program::Method& method) {
    if (!method.access().is_public() || !method.access().is_static()) return false;
    const classfile::Type result = classfile::parse_method_type(method.descriptor()).result;
    return result.dimensions() == 0 && result.class_name() == method.owner->name();
}

bool is_inherited_by(const program::Class& heir, const program::Method& method) {
    const classfile::Access access = method.access();
    return !access.is_private() && (!access.is_package_private() || method.owner->package() == heir.package());
}

/// A public class also has a bridge, which overrides nothing, for each public method of a superclass that is not
/// public.
bool overrides(const program::Class& type, const program::Method& inherited) {
    const program::Method* own = type.find_method(inherited.selector());
    if (own == nullptr || !own->access().is_bridge()) return own != nullptr;
    return std::ranges::none_of(own->code().instructions().to_vector(), [](const classfile::Instruction& instruction) {
        return instruction.opcode == classfile::Opcode::invokespecial;
    });
}

}  // namespace

bool ClassSetup::choose(const program::Program& program, source::Focus& focus) {
    const bool needs_factories = std::ranges::all_of(type_->methods(), [](const program::Method& method) {
        return !is_constructor(method) || method.access().is_private();
    });
    for (const program::Method& method : type_->methods()) {
        if (has_entry_points_ && (is_constructor(method) || (needs_factories && is_factory(method)))) {
            builders_.push_back({&method});
        } else if ((has_entry_points_ || !method.access().is_private()) && is_setter(program, method)) {
            setters_.push_back({&method});
        } else {
            continue;
        }
        source::focus_on(focus, program, method, source::Detail::header);
    }
    return has_entry_points_ || !setters_.empty();
}

void ClassSetup::extract(ParsedFile& file) {
    extract(file, builders_);
    extract(file, setters_);
    const source::TypeId type = file.find(*type_);
    if (!has_entry_points_ || !type) return;
    // A record's header is all that shows how to build it.
    if (!file[type].record_header.empty()) {
        builders_.insert(builders_.begin(), {.text = file.add(std::string(file[type].record_header) + " {}")});
    }
    for (const source::MemberId id : file[type].initialisers) {
        if (file[id].kind == source::Member::Kind::field) fields_.push_back(file.share(file[id].text));
    }
}

/// Keeps those that the source declares, in its order.
void ClassSetup::extract(ParsedFile& file, std::vector<Chosen>& methods) {
    for (Chosen& chosen : methods) chosen.member = file.find(*chosen.method).member;
    std::erase_if(methods, [](const Chosen& chosen) { return !chosen.member; });
    std::ranges::stable_sort(methods, {}, &Chosen::member);
    // `@JvmOverloads` makes several of one.
    const auto is_same = [](const Chosen& one, const Chosen& other) { return one.member == other.member; };
    methods.erase(std::unique(methods.begin(), methods.end(), is_same), methods.end());
    for (Chosen& chosen : methods) chosen.text = file.share(file[chosen.member].text);
}

void ClassSetup::renumber(std::size_t first_text) {
    const auto shift = [&](TextId& id) { id = TextId(first_text + id.index()); };
    for (Chosen& chosen : builders_) shift(chosen.text);
    for (Chosen& chosen : setters_) shift(chosen.text);
    std::ranges::for_each(fields_, shift);
}

Setup ClassSetup::combine(const std::vector<const ClassSetup*>& lineage) {
    const ClassSetup& own = *lineage.front();
    Setup setup{.fields = own.fields_};
    for (const Chosen& chosen : own.builders_) setup.constructors.push_back(chosen.text);
    for (auto level = lineage.begin(); level != lineage.end(); ++level) {
        for (const Chosen& chosen : (*level)->setters_) {
            const auto hides = [&](const ClassSetup* heir) { return overrides(*heir->type_, *chosen.method); };
            if (level == lineage.begin() ||
                (is_inherited_by(*own.type_, *chosen.method) && std::none_of(lineage.begin(), level, hides))) {
                setup.setters.push_back(chosen.text);
            }
        }
    }
    return setup;
}

}  // namespace fika::excerpts
