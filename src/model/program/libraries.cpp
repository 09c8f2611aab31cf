#include "libraries.hpp"

#include <fmt/core.h>

#include "fika/support/base/error.hpp"
#include "fika/support/base/strings.hpp"

namespace fika::program {
namespace {

[[noreturn]] void throw_damaged(const archive::Jdk& jdk, const FormatError& error) {
    throw InputError(jdk.home / "lib/modules", fmt::format("the JDK's image is damaged: {}", error.what()),
                     "Install the JDK again, or name another with --jdk");
}

std::uint32_t name_hash(std::string_view name) { return static_cast<std::uint32_t>(hash_text(name)); }

}  // namespace

Program::Libraries::Libraries(std::optional<archive::Jdk> jdk, const Context& context)
    : jdk_(std::move(jdk)), context_(context) {
    if (!jdk_) return;
    for (const archive::ClassRoot& jar : jdk_->jars) {
        for (const archive::ClassEntry& entry : list_classes(jar, jdk_->release, context.limits)) {
            add(entry, *jar.container, {});
            jdk_jar_packages_.insert(before_last(entry.name, '/'));
        }
    }
}

void Program::Libraries::reserve(std::size_t count) {
    listed_.reserve(listed_.size() + count);
    positions_.reserve(listed_.size() + count);
}

void Program::Libraries::add(const archive::ClassEntry& entry, const archive::Container& container,
                             ArtifactId artifact) {
    const std::uint32_t hash = name_hash(entry.name);
    const auto position = position_of(entry.name, hash);
    if (!position) {
        positions_.add(hash, listed_.size());
        listed_.push_back({entry, &container, artifact, {}});
    } else if (Listed& first = listed_[*position]; first.artifact && first.artifact != artifact && !first.shadowed) {
        first.shadowed = artifact;
    }
}

void Program::Libraries::seal() {
    slots_ = std::vector<Slot>(listed_.size() + (jdk_ && jdk_->image ? jdk_->image->size() : 0));
}

bool Program::Libraries::jdk_has_package(std::string_view package) const {
    if (!jdk_ || !jdk_->image) return jdk_jar_packages_.contains(package);
    try {
        return jdk_->image->has_package(package);
    } catch (const FormatError& error) {
        throw_damaged(*jdk_, error);
    }
}

std::optional<std::uint32_t> Program::Libraries::position_of(std::string_view name, std::uint32_t hash) const {
    return positions_.find(hash, [&](std::size_t at) { return listed_[at].entry.name == name; });
}

std::optional<std::size_t> Program::Libraries::slot_of(std::string_view name) const {
    if (jdk_ && jdk_->image) {
        try {
            if (const auto resource = jdk_->image->find_class(name)) return listed_.size() + *resource;
        } catch (const FormatError& error) {
            throw_damaged(*jdk_, error);
        }
    }
    return position_of(name, name_hash(name));
}

Provenance Program::Libraries::provenance(std::string_view name) const {
    const auto slot = slot_of(name);
    if (!slot) return {};
    if (*slot >= listed_.size() || !listed_[*slot].artifact) return {Origin::platform};
    return {Origin::dependency, listed_[*slot].artifact, listed_[*slot].shadowed};
}

const Class* Program::Libraries::find(std::string_view name) const {
    const auto number = slot_of(name);
    if (!number) return nullptr;
    Slot& slot = slots_[*number];
    if (!slot.tried.load(std::memory_order_acquire)) {
        // Parsed outside the lock. If two threads race for a class, the loser's copy is dropped.
        std::unique_ptr<Class> parsed = load(*number, name);
        const std::lock_guard lock(mutex_);
        if (!slot.tried.load(std::memory_order_relaxed)) {
            if (parsed) slot.loaded = loaded_.emplace_back(std::move(parsed)).get();
            slot.tried.store(true, std::memory_order_release);
        }
    }
    return slot.loaded;
}

std::unique_ptr<Class> Program::Libraries::load(std::size_t slot, std::string_view name) const {
    const Listed* listed = slot < listed_.size() ? &listed_[slot] : nullptr;
    const Limit& limit = context_.limits.class_size;
    try {
        classfile::ClassFile file = classfile::parse(
            listed != nullptr ? listed->container->read(*listed->entry.entry, limit)
                              : jdk_->image->read(static_cast<std::uint32_t>(slot - listed_.size()), limit));
        if (file.name != name) throw FormatError(fmt::format("it holds the class {}", file.name));
        const ArtifactId artifact = listed != nullptr ? listed->artifact : ArtifactId();
        return std::make_unique<Class>(std::move(file), artifact ? Origin::dependency : Origin::platform, artifact);
    } catch (const FormatError& error) {
        context_.diagnostics.add("unreadable-class",
                                 listed != nullptr ? listed->container->location_of(*listed->entry.entry)
                                                   : fmt::format("{}/lib/modules!/{}", jdk_->home.native(), name),
                                 fmt::format("{}; what it inherits and declares is not known", error.what()));
        return nullptr;
    }
}

std::vector<std::string_view> Program::Libraries::dependency_class_names() const {
    std::vector<std::string_view> names;
    for (const Listed& listed : listed_) {
        if (listed.artifact) names.push_back(listed.entry.name);
    }
    return names;
}

std::size_t Program::Libraries::loaded_count() const {
    const std::lock_guard lock(mutex_);
    return loaded_.size();
}

}  // namespace fika::program
