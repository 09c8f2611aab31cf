#include "fika/model/program/program.hpp"

#include "store.hpp"

namespace fika::program {

Program::Program(const ProgramInputs& inputs, const Context& context)
    : owned_store_(std::make_unique<Store>(inputs, context)), store_(owned_store_.get()), tables_(&store_->tables) {
    owned_store_->whole = this;
    look_through(store_->whole_class_path());
}

Program::Program(const Store& store, std::span<const ArtifactId> class_path) : store_(&store), tables_(&store.tables) {
    look_through(class_path);
}

Program::~Program() = default;

void Program::look_through(std::span<const ArtifactId> class_path) {
    ranks_ = Ranks(artifact_count(), unseen);
    for (const ArtifactId artifact : class_path) {
        if (sees(artifact)) continue;
        ranks_[artifact] = class_path_.size();
        class_path_.push_back(artifact);
    }
}

const Program& Program::from(ModuleId module) const {
    const Program* view = store_->views[module].main.get();
    return view != nullptr ? *view : *store_->whole;
}

const Program& Program::from_tests_of(ModuleId module) const { return *store_->views[module].tests; }

const Program& Program::from(const Class& type) const {
    if (!type.module()) return *this;
    return type.is_test() ? from_tests_of(type.module()) : from(type.module());
}

bool Program::has_jdk() const { return store_->libraries.jdk().has_value(); }
bool Program::jdk_has_package(std::string_view package) const { return store_->libraries.jdk_has_package(package); }
std::size_t Program::classes_loaded_on_demand() const { return store_->libraries.loaded_count(); }

std::vector<std::string_view> Program::dependency_class_names() const {
    return store_->libraries.dependency_class_names(ranks_);
}

std::span<const Class* const> Program::namesakes(std::string_view name) const {
    const auto* found = lookup(store_->by_name, name);
    return found != nullptr ? *found : std::span<const Class* const>();
}

const Class* Program::find_in_project(std::string_view name) const {
    const Class* first = nullptr;
    for (const Class* type : namesakes(name)) {
        if (ranks_[type->artifact()] < (first != nullptr ? ranks_[first->artifact()] : unseen)) first = type;
    }
    return first;
}

Provenance Program::provenance(std::string_view name) const {
    if (const Class* type = find_in_project(name)) return {type->origin(), type->artifact()};
    for (auto [at, end] = store_->unreadable.equal_range(name); at != end; ++at) {
        if (sees(at->second)) return {(*this)[at->second].origin, at->second};
    }
    return store_->libraries.provenance(name, ranks_);
}

const Class* Program::find(std::string_view name) const {
    const Class* type = find_in_project(name);
    return type != nullptr ? type : store_->libraries.find(name, ranks_);
}

}  // namespace fika::program
