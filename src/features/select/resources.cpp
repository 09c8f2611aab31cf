#include "resources.hpp"

#include "fika/support/base/error.hpp"
#include "loose_files.hpp"
#include "statements.hpp"

namespace fika::select {
namespace {

using program::Class;

/// Test data can run to hundreds of megabytes, which need not be read to learn that they are not text.
constexpr std::string_view binary_extensions[] = {
    "jar", "war",  "apk",  "zip", "z01",  "z02",  "7z",   "tar",   "tgz",     "gz",  "bz2",
    "xz",  "lz4",  "lzma", "zst", "rar",  "cpio", "dump", "bin",   "so",      "dll", "png",
    "jpg", "jpeg", "gif",  "tif", "tiff", "webp", "pdf",  "doc",   "docx",    "xls", "xlsx",
    "ppt", "pptx", "mp3",  "mp4", "wav",  "ttf",  "woff", "woff2", "parquet", "onnx"};
/// These name classes for the sake of people, and of tools other than tests.
constexpr std::string_view unread_endings[] = {".md", ".pro", ".java", "MANIFEST.MF", "pom.xml", "pom.properties"};
constexpr std::string_view unread_parts[] = {"META-INF/native-image/", "configuration-metadata", "LICENSE", "NOTICE"};
constexpr std::string_view services_folder = "META-INF/services/";

/// A file that changed, one on the class path, or a loose file of settings.
struct Resource {
    std::string path;      ///< On the class path if it has an entry, else in the repository.
    std::string location;  ///< In the repository.
    const Change* change = nullptr;
    const archive::Container* container = nullptr;
    const archive::Entry* entry = nullptr;
    bool is_data = true;  ///< Not a document, which matters only to code that names it plainly.

    ResourceContents names;
    std::vector<std::string> copies;  ///< The folders of classes, in the repository, into which a build has put it.
    std::string copied_as;            ///< Its name there, if it changed.
    Node node;                        ///< None unless a change can reach it.
    bool is_named = false;            ///< Plainly, by code or another resource.
};

std::string_view last_word(std::string_view path) {
    const std::vector<std::string_view> words = file_words(path);
    return words.empty() ? path : words.back();
}

class ResourceFinder {
public:
    explicit ResourceFinder(Dependences& deps) : deps_(deps), graph_(deps.graph) {}

    void run() {
        list_changed();
        for (const program::Artifact* artifact : deps_.artifacts) list_artifact(*artifact);
        for (const std::string& path : loose_settings(deps_.program, deps_.layout, deps_.context.workers))
            resources_.push_back({path, path});
        for (const Resource& resource : resources_) {
            if (contains(last_word(resource.path), ".")) file_names_.insert(last_word(resource.path));
        }
        deps_.context.workers.for_each(resources_.size(), [&](std::size_t at) { read(resources_[at]); });
        for (const Resource& resource : resources_)
            deps_.evaluated.insert(resource.names.members.begin(), resource.names.members.end());
        add_nodes();
        for (const std::string& script : build_scripts_of(deps_.program, deps_.layout)) link_script(script);
        if (!by_key_.empty()) link_code();
        for (Resource& resource : resources_) {
            if (resource.node) add_doubts(resource);
        }
    }

private:
    void list_changed() {
        for (const Change& change : deps_.scope.changes) {
            // A processor listed the class in that folder, which any library may read.
            const auto lists_it = [](std::string_view word) { return means(word, Meaning::provides_service); };
            if (std::ranges::any_of(change.former_header, lists_it)) {
                deps_.module_wide.push_back({deps_.node_of(change),
                                             Doubt::unnamed_resource,
                                             {.text = std::string(services_folder)},
                                             change.path});
            }
            if (change.kind != Change::Kind::file) continue;
            add_other_compilers(change);
            if (change.role != Role::build) {
                resources_.push_back({change.path, change.path, &change});
                resources_.back().is_data = change.role == Role::resource || change.role == Role::unknown;
                continue;
            }
            deps_.module_wide.push_back({deps_.node_of(change), Doubt::build_file, {.change = &change}, change.path});
        }
    }

    /// A module can compile another's file without using that module.
    void add_other_compilers(const Change& change) {
        std::set<program::ModuleId> modules;
        for (const Code code : change.touches) modules.insert(code.type->module());
        for (const program::ModuleId module : modules) {
            deps_.module_wide.push_back({deps_.node_of(change),
                                         Doubt::unmapped_file,
                                         {.change = &change},
                                         deps_.program[module].folder / "src"});
        }
    }

    /// A build can give its tests a listener, an agent or an implementation by name. A `main` class is only packed.
    void link_script(const std::string& path) {
        const Buffer script = read_file(deps_.layout.repository() / path, deps_.context.limits.source_size);
        Node node;
        deps_.names.for_each_word(script.view(), [&](std::string_view word) {
            for (const ClassNames::Named* named : deps_.names.find(word)) {
                const Class* type = named->type;
                if (type == nullptr || contains(word, "/") || !contains(word, ".") || deps_.is_in_test(*type) ||
                    std::ranges::count(type->methods(), "main", &program::Method::name) > 0)
                    continue;
                if (!node) node = graph_.add({.text = path});
                graph_.link(node, deps_.node_of(*named), Via::reflection);
            }
        });
        if (node) deps_.module_wide.push_back({node, Doubt::unnamed_resource, graph_.entity(node), path});
    }

    void list_artifact(const program::Artifact& artifact) {
        const archive::Container& container = *artifact.root.container;
        std::error_code ignored;
        const std::string location =
            Path(std::filesystem::relative(Path(container.location()), deps_.layout.repository(), ignored));
        for (const archive::Entry& entry : container.entries()) {
            const std::string_view name =
                entry.name.substr(entry.name.starts_with(artifact.root.prefix) ? artifact.root.prefix.size() : 0);
            if (name.ends_with(".class")) note_duplicate(name.substr(0, name.size() - 6), artifact, entry);
            if (name.ends_with(".class") || ends_with_any(name, unread_endings) || contains_any(name, unread_parts))
                continue;
            note_copy(name, artifact, location);
            if (!is_one_of(after_last(name, '.'), binary_extensions))
                resources_.push_back({std::string(name), location, nullptr, &container, &entry});
        }
    }

    /// A build can take resources from anywhere.
    void note_copy(std::string_view name, const program::Artifact& artifact, const std::string& location) {
        for (std::size_t at = 0; at < resources_.size() && resources_[at].change != nullptr; ++at) {
            if (!ends_with_path(resources_[at].path, name)) continue;
            resources_[at].is_data = true;
            if (name.size() > resources_[at].copied_as.size()) resources_[at].copied_as = name;
            const Path& folder = deps_.program[artifact.module].folder;
            const bool has_its_own = folder.empty() || is_file(folder / "src/main/resources" / name) ||
                                     is_file(folder / "src/test/resources" / name);
            if (!has_its_own) resources_[at].copies.push_back(location);
        }
    }

    /// Of a name that one module has in two of its folders or jars, the program holds only the first class.
    void note_duplicate(std::string_view name, const program::Artifact& artifact, const archive::Entry& entry) {
        for (const Class* first : deps_.program.namesakes(name)) {
            const bool hides_it = &deps_.program[first->artifact()] != &artifact &&
                                  first->module() == artifact.module && first->origin() == artifact.origin;
            if (!hides_it || name.ends_with("-info")) continue;
            if (artifact.root.container->read(entry, deps_.context.limits.class_size).view() !=
                first->file().bytes.view())
                deps_.unbounded.push_back({Graph::type(*first), Doubt::unknown_class, {{first}}});
        }
    }

    void read(Resource& resource) const {
        if (resource.change != nullptr) return;
        const Limit& limit = deps_.context.limits.source_size;
        const bool is_loose = resource.entry == nullptr;
        try {
            const Buffer bytes = is_loose ? read_file(deps_.layout.repository() / resource.path, limit)
                                          : resource.container->read(*resource.entry, limit);
            resource.names = scan_resource(resource.path, bytes.view(), file_names_, deps_);
        } catch (const std::runtime_error& error) {
            deps_.context.diagnostics.add("unreadable-resource",
                                          is_loose ? resource.path : resource.container->location_of(*resource.entry),
                                          std::string(error.what()) + "; the classes that it names are not followed");
        }
    }

    /// Nodes are needed only for the resources that changed, or name a class, or name one of those.
    void add_nodes() {
        std::vector<Resource*> queue;
        const auto add_node = [&](Resource& resource) {
            if (resource.node) return;
            resource.node =
                resource.change != nullptr ? deps_.node_of(*resource.change) : graph_.add({.text = resource.path});
            for (const ClassNames::Named* named : resource.names.classes)
                graph_.link(resource.node, deps_.node_of(*named), Via::reflection);
            for (const std::string& package : resource.names.packages)
                graph_.link(resource.node, deps_.classes_starting(package, false), Via::reflection);
            for (const std::string_view key : keys_of_path(resource.path)) by_key_[key].push_back(&resource);
            queue.push_back(&resource);
        };
        HashMap<std::string_view, std::vector<Resource*>> namers;
        for (Resource& resource : resources_) {
            if (resource.change != nullptr || !resource.names.classes.empty() || !resource.names.packages.empty())
                add_node(resource);
            for (const std::string& name : resource.names.files) namers[name].push_back(&resource);
        }
        while (!queue.empty()) {
            Resource& named = *queue.back();
            queue.pop_back();
            if (!named.is_data) continue;
            for (Resource* namer : namers[last_word(named.path)]) {
                if (last_word(namer->path) == last_word(named.path)) continue;
                add_node(*namer);
                graph_.link(namer->node, named.node, Via::resource);
                named.is_named = named.is_named || can_meet(deps_.layout.module_of(namer->location), named);
            }
        }
    }

    struct Mention {
        Code place;
        Resource* resource;
        Naming naming;
        bool is_of_folder;  ///< It is the bare name of the folder that holds the resource.
    };

    [[nodiscard]] std::vector<Resource*> candidates(std::string_view text) const {
        std::vector<Resource*> found;
        for (const std::string_view key : keys_of_text(text)) {
            if (const auto* resources = lookup(by_key_, key))
                found.insert(found.end(), resources->begin(), resources->end());
        }
        sort_unique(found);
        return found;
    }

    [[nodiscard]] std::vector<Mention> mentions_in(const Class& type) const {
        const classfile::ConstantPool& pool = type.file().pool;
        bool is_worth_reading = false;
        for (std::size_t at = 1; at < pool.size() && !is_worth_reading; ++at) {
            const auto index = static_cast<std::uint16_t>(at);
            const bool is_string = pool.tag(index) == classfile::Tag::string;
            if (!is_string && pool.tag(index) != classfile::Tag::utf8) continue;
            const std::string_view text = is_string ? pool.string(index) : pool.utf8(index);
            // The strings of annotations lie among the names.
            if (!is_string &&
                ((!contains(text, ".") && !text.starts_with('/') && !contains(text, ":")) || text.ends_with(".java")))
                continue;
            is_worth_reading = !candidates(text).empty();
        }
        std::vector<Mention> mentions;
        if (!is_worth_reading) return mentions;
        for (const PlacedText& text : texts_of(type)) {
            for (Resource* resource : candidates(text.text)) {
                const Naming naming = naming_of(text.text, resource->path);
                const bool is_of_folder = text.text == after_last(before_last(resource->path, '/'), '/');
                if (naming != Naming::none) mentions.push_back({text.place, resource, naming, is_of_folder});
            }
        }
        return mentions;
    }

    void link_code() {
        const auto classes = deps_.program.classes();
        for (const auto& mentions :
             deps_.context.workers.map(classes.size(), [&](std::size_t at) { return mentions_in(*classes[at]); })) {
            for (const Mention& mention : mentions) {
                Resource& resource = *mention.resource;
                if (std::ranges::count(deps_.suite.runners, mention.place.type) > 0 &&
                    resource.path.ends_with(".feature"))
                    continue;
                const bool may_read =
                    (resource.is_data || mention.is_of_folder) && !contains(resource.path, services_folder);
                if (mention.naming == Naming::plain || may_read)
                    graph_.link(graph_.code(mention.place), resource.node, Via::resource);
                // That a test names it does not show how the main code finds it.
                const bool is_only_by_test = resource.change != nullptr && contains(resource.path, "src/main/") &&
                                             deps_.is_test_side(*mention.place.type);
                resource.is_named |= mention.naming == Naming::plain && !is_only_by_test &&
                                     can_meet(mention.place.type->module(), resource);
            }
        }
    }

    /// If neither module uses the other, the namer means a file of its own module that has the same name.
    [[nodiscard]] bool can_meet(program::ModuleId namer, const Resource& resource) const {
        const program::ModuleId owner = deps_.layout.module_of(resource.location);
        return !owner || !namer || deps_.uses(namer, owner) || deps_.uses(owner, namer);
    }

    /// Links whoever has a literal of the service's class. False if that is a library's, which may load it at any time.
    bool link_service(const Resource& resource) {
        const std::vector<const ClassNames::Named*> services = deps_.names.find(after_last(resource.path, '/'));
        if (services.empty()) return false;
        const std::string_view service = services.front()->name;
        bool is_loaded = resource.is_named;
        for (const Class* type : deps_.program.classes()) {
            if (std::ranges::count(deps_.traits(*type).uses, service, &ClassNames::Named::name) == 0) continue;
            for (const program::Method& method : type->methods()) {
                for (const Statement& statement : statements_of(method)) {
                    if (!is_one_of(service, statement.literals)) continue;
                    graph_.link(graph_.method(method.id), resource.node, Via::service);
                    is_loaded = true;
                }
            }
        }
        return is_loaded;
    }

    /// Unless all readers of a resource are known, any test may read it.
    void add_doubts(const Resource& resource) {
        const bool is_read_by_code = contains(resource.path, services_folder)
                                         ? link_service(resource)
                                         : resource.is_named && !is_conventional(resource.path);
        const bool is_unknown = resource.change != nullptr && resource.change->role == Role::unknown;
        if (!resource.is_data || deps_.fully_linked.contains(resource.change)) return;
        DoubtSource doubt{resource.node, is_unknown ? Doubt::unmapped_file : Doubt::unnamed_resource,
                          graph_.entity(resource.node), resource.location};
        if (is_read_by_code && !is_unknown) {
            doubt.resource = class_path_name(resource);
            if (doubt.resource.empty() || link_own_class(resource, doubt.resource)) return;
        }
        deps_.module_wide.push_back(doubt);
        for (const std::string& copy : resource.copies) {
            doubt.path = copy;
            deps_.module_wide.push_back(doubt);
        }
    }

    /// Empty if it is not on the class path.
    static std::string class_path_name(const Resource& resource) {
        if (resource.entry != nullptr) return resource.path;
        constexpr std::string_view folder = "/resources/";
        const std::size_t at = resource.path.find(folder, resource.path.find("src/"));
        return at == std::string::npos ? resource.copied_as : resource.path.substr(at + folder.size());
    }

    /// A library finds a file in one of the project's packages only by way of a class there, as with `Order.hbm.xml`.
    /// False if it lies in none.
    bool link_own_class(const Resource& resource, std::string_view name) {
        const std::string package = std::string(before_last(name, '/')) + '/';
        for (const ClassNames::Named* named :
             deps_.names.find(name.substr(0, name.find_first_of("._-", name.rfind('/') + 1)))) {
            if (named->type != nullptr) graph_.link(Graph::type(*named->type), resource.node, Via::resource);
        }
        return std::ranges::count(package, '/') > 1 && !deps_.names.starting_with(package).empty();
    }

    Dependences& deps_;
    Graph& graph_;
    std::vector<Resource> resources_;
    HashSet<std::string_view> file_names_;
    HashMap<std::string_view, std::vector<Resource*>> by_key_;
};

}  // namespace

void link_resources(Dependences& deps) { ResourceFinder(deps).run(); }

}  // namespace fika::select
