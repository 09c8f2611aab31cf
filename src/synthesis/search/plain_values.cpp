#include <array>

#include "fika/support/base/strings.hpp"
#include "fika/synthesis/junit/literals.hpp"
#include "fika/synthesis/search/builder.hpp"
#include "fika/synthesis/sequence/statements.hpp"
#include "odds.hpp"

// The values that need no maker: strings, boxes, arrays, classes, streams and files.
namespace fika::search {

using sequence::Type;
using sequence::Variable;

namespace {

/// A format that no random bytes will have, and that the JDK can write.
struct Packing {
    std::string_view reader;  ///< Part of the names of the classes that read it, in the JDK and in libraries.
    std::string_view writer;
};

constexpr std::string_view zip_writer = "java/util/zip/ZipOutputStream";
constexpr std::string_view object_writer = "java/io/ObjectOutputStream";
constexpr auto packings = std::to_array<Packing>({{"/Zip", zip_writer},
                                                  {"/Jar", zip_writer},
                                                  {"/GZIP", "java/util/zip/GZIPOutputStream"},
                                                  {"/Gzip", "java/util/zip/GZIPOutputStream"},
                                                  {"/Inflater", "java/util/zip/DeflaterOutputStream"},
                                                  {"ObjectInputStream", object_writer}});

/// One that the class seems to read, or null.
const Packing* packing_for(const program::Class& type, Random& random) {
    WeightedChoice<const Packing> choice(random);
    const classfile::ConstantPool& pool = type.file().pool;
    for (std::uint16_t index = 1; index < pool.size(); ++index) {
        if (pool.tag(index) != classfile::Tag::class_) continue;
        for (const Packing& packing : packings) {
            if (contains(pool.class_name(index), packing.reader)) choice.offer(&packing, 1);
        }
    }
    return choice.chosen();
}

}  // namespace

Variable Builder::jdk_call(std::string_view owner, std::string_view name, std::string_view descriptor,
                           Variable receiver, std::vector<Variable> arguments) {
    return add(sequence::call({owner, name, descriptor}, receiver, std::move(arguments)));
}

std::optional<Variable> Builder::plain_value(const Type& type, const Purpose& purpose, unsigned depth) {
    if (type.kind == Type::Kind::array) return array(type, purpose, depth);
    if (!type.is_class()) return anything(sequence::parse_type(sequence::object_type), purpose, depth);
    const std::string erased = type.erasure();
    if (const std::string_view primitive = sequence::unboxed(erased); sequence::is_primitive(primitive)) {
        return add(literals_.draw(primitive, purpose));
    }
    const std::string_view name = type.name;
    if (name == "java/lang/String" ||
        (name == "java/lang/CharSequence" && random_.percent(odds::string_for_char_sequence)))
        return text(purpose);
    if (construction::is_among(name, " java/lang/Object java/lang/Number java/lang/Comparable java/io/Serializable ")) {
        return anything(type, purpose, depth);
    }
    if (name == "java/lang/Class" || name == "java/lang/reflect/Type") return class_literal(type, purpose);
    if (name == "java/io/File") return file(purpose, depth);
    if (name == "java/io/InputStream" &&
        random_.percent(hints_.exceptions.empty() ? odds::plain_stream : odds::plain_stream_for_handler))
        return input_stream(purpose, depth);
    if (name == "java/net/URL" && random_.percent(odds::url_of_resource))
        return resource(literals_.resource(purpose), true);
    if (name == "java/io/StringReader" || (name == "java/io/Reader" && random_.percent(odds::string_reader))) {
        const Variable content = add(literals_.draw(sequence::string_type, {nullptr, "content"}));
        return add(sequence::construct({"java/io/StringReader", "<init>", "(Ljava/lang/String;)V"}, {content}));
    }
    return std::nullopt;
}

Variable Builder::text(const Purpose& purpose) {
    const bool is_location = purpose.mentions({"file", "path", "dir", "folder", "location", "url", "uri", "systemid"});
    const bool is_free = purpose.action == nullptr || purpose.action->samples.empty();
    if (!is_free || !random_.percent(is_location ? odds::path_if_named : odds::path_otherwise))
        return add(literals_.draw(sequence::string_type, purpose));
    const Variable place = file(purpose, 2);
    if (!random_.percent(purpose.mentions({"url", "uri", "systemid"}) ? odds::uri_if_named : odds::uri_otherwise)) {
        return jdk_call("java/io/File", "getPath", "()Ljava/lang/String;", place);
    }
    const Variable uri = jdk_call("java/io/File", "toURI", "()Ljava/net/URI;", place);
    return jdk_call("java/net/URI", "toString", "()Ljava/lang/String;", uri);
}

Variable Builder::anything(const Type& type, const Purpose& purpose, unsigned depth) {
    const std::string wanted = type.erasure();
    for (unsigned tries = 0; tries < 4 && !is_too_deep(depth); ++tries) {
        std::string choice;
        const double hinted = hints_.classes.empty() ? 0 : odds::any_hinted_object;
        switch (random_.weighted({odds::any_string, odds::any_box, hinted, odds::any_named_type})) {
            case 0: choice = sequence::string_type; break;
            case 1: choice = sequence::boxed(std::string(1, random_.pick_early(std::string_view("IJDZ")))); break;
            case 2: choice = sequence::descriptor_of(random_.pick(hints_.classes)->name()); break;
            default: choice = literals_.type_name(purpose);
        }
        if (choice != wanted && types_.is_subtype(choice, wanted))
            return value(sequence::parse_type(choice), purpose, depth + 1);
    }
    return add(literals_.draw(type.name == "java/lang/Number" ? "I" : sequence::string_type, purpose));
}

Variable Builder::class_literal(const Type& type, const Purpose& purpose) {
    const Type bound =
        type.arguments.empty() ? sequence::parse_type(sequence::object_type) : without_wildcards(type.arguments[0]);
    std::string named = bound.erasure();
    const program::Class* base = types_.find(named);
    if (named == sequence::object_type ||
        (named == sequence::string_type && random_.percent(odds::literal_other_than_string))) {
        named = literals_.type_name(purpose);
    } else if (base != nullptr && !manager_.makers.subtypes(*base).empty() &&
               random_.percent(odds::literal_of_subtype)) {
        named = sequence::descriptor_of(random_.pick(manager_.makers.subtypes(*base))->name());
    }
    return add(sequence::class_literal(types_.is_accessible(named, package_) ? named : sequence::string_type));
}

Variable Builder::array(const Type& type, const Purpose& purpose, unsigned depth) {
    const std::string erased = type.erasure();
    if (!types_.is_accessible(erased, package_)) return add(sequence::null_of(erased));
    const Type& element = type.arguments[0];
    if (element.kind == Type::Kind::primitive && random_.percent(odds::array_of_zeros)) {
        constexpr std::array lengths{1, 4, 16, 512, 1024};
        return add(sequence::sized_array(erased, add(sequence::integer_literal("I", random_.pick(lengths)))));
    }
    if (erased == "[B") return bytes(purpose, depth);
    if (erased == "[C")
        return jdk_call("java/lang/String", "toCharArray", "()[C", add(literals_.draw(sequence::string_type, purpose)));
    std::vector<Variable> elements(is_too_deep(depth) ? 0 : random_.weighted(odds::elements_of_array));
    for (Variable& each : elements) each = value(element, purpose, depth + 1);
    return add(sequence::array_of(erased, std::move(elements)));
}

Variable Builder::bytes(const Purpose& purpose, unsigned depth) {
    if (!is_too_deep(depth + 2) && random_.percent(odds::bytes_from_project_stream)) {
        if (const std::optional<Variable> written = written_bytes(depth)) return *written;
    }
    if (!is_too_deep(depth + 2) && random_.percent(odds::packed_bytes)) {
        if (const std::optional<Variable> packed = packed_bytes(purpose, depth)) return *packed;
    }
    return add(sequence::bytes_of(literals_.bytes(purpose)));
}

/// An archive, a compressed stream or a serialised object, if the code on the way reads one.
std::optional<Variable> Builder::packed_bytes(const Purpose& purpose, unsigned depth) {
    if (hints_.methods.empty()) return std::nullopt;
    const Packing* packing = packing_for(*random_.pick_early(hints_.methods)->owner, random_);
    if (packing == nullptr) return std::nullopt;
    const Variable sink = add(sequence::construct({"java/io/ByteArrayOutputStream", "<init>", "()V"}, {}));
    const Variable writer = add(sequence::construct({packing->writer, "<init>", "(Ljava/io/OutputStream;)V"}, {sink}));
    if (packing->writer == zip_writer) {
        const Variable name =
            add(sequence::string_literal(random_.percent(odds::plain_entry_name) ? "a.txt" : literals_.text(purpose)));
        jdk_call(zip_writer, "putNextEntry", "(Ljava/util/zip/ZipEntry;)V", writer,
                 {add(sequence::construct({"java/util/zip/ZipEntry", "<init>", "(Ljava/lang/String;)V"}, {name}))});
    }
    if (packing->writer == object_writer) {
        jdk_call(object_writer, "writeObject", "(Ljava/lang/Object;)V", writer,
                 {anything(Type::of_class("java/io/Serializable"), purpose, depth + 2)});
    } else {
        jdk_call("java/io/OutputStream", "write", "([B)V", writer, {add(sequence::bytes_of(literals_.bytes(purpose)))});
    }
    jdk_call("java/io/OutputStream", "close", "()V", writer);
    return jdk_call("java/io/ByteArrayOutputStream", "toByteArray", "()[B", sink);
}

/// What a stream of the project writes, its neighbour can often read.
std::optional<Variable> Builder::written_bytes(unsigned depth) {
    const program::Class* stream = types_.program().find("java/io/OutputStream");
    if (stream == nullptr || hints_.methods.empty()) return std::nullopt;
    const std::string_view package = random_.pick_early(hints_.methods)->owner->package();
    WeightedChoice<const construction::Action> choice(random_);
    for (const program::Class* type : manager_.makers.subtypes(*stream)) {
        if (type->package() != package) continue;
        for (const program::Method& method : type->methods()) {
            const bool wraps =
                method.info->is_constructor() && method.descriptor().starts_with("(Ljava/io/OutputStream;");
            const construction::Action* action = wraps ? manager_.actions.of(method) : nullptr;
            if (action != nullptr && action->visibility.allows(package_)) choice.offer(action, action->merit());
        }
    }
    if (choice.chosen() == nullptr) return std::nullopt;
    const construction::Action& constructor = *choice.chosen();
    const Variable sink = add(sequence::construct({"java/io/ByteArrayOutputStream", "<init>", "()V"}, {}));
    std::vector<Variable> arguments{sink};
    for (std::size_t at = 1; at < constructor.roles.size(); ++at) {
        arguments.push_back(
            value(constructor.signature.parameters[at], {&constructor, constructor.roles[at]}, depth + 2));
    }
    const Variable writer = add(sequence::construct(constructor.member, std::move(arguments)));
    if (random_.percent(odds::call_before_write)) exercise(writer, *constructor.owner, true, depth + 2);
    jdk_call("java/io/OutputStream", "write", "([B)V", writer, {add(sequence::bytes_of(literals_.bytes({})))});
    if (random_.percent(odds::call_after_write)) exercise(writer, *constructor.owner, false, depth + 2);
    jdk_call("java/io/OutputStream", "close", "()V", writer);
    return jdk_call("java/io/ByteArrayOutputStream", "toByteArray", "()[B", sink);
}

std::optional<Variable> Builder::resource(std::string_view path, bool as_url) {
    if (path.empty()) return std::nullopt;
    for (const program::Class* neighbour : hints_.classes) {
        const std::string type = sequence::descriptor_of(neighbour->name());
        if (!neighbour->in_project() || !types_.is_accessible(type, package_)) continue;
        const Variable anchor = add(sequence::class_literal(type));
        const Variable name = add(sequence::string_literal(std::string(1, '/').append(path)));
        return as_url ? jdk_call("java/lang/Class", "getResource", "(Ljava/lang/String;)Ljava/net/URL;", anchor, {name})
                      : jdk_call("java/lang/Class", "getResourceAsStream", "(Ljava/lang/String;)Ljava/io/InputStream;",
                                 anchor, {name});
    }
    return std::nullopt;
}

Variable Builder::input_stream(const Purpose& purpose, unsigned depth) {
    if (random_.percent(odds::stream_of_resource)) {
        if (const std::optional<Variable> stream = resource(literals_.resource(purpose), false)) return *stream;
    }
    return add(sequence::construct({"java/io/ByteArrayInputStream", "<init>", "([B)V"}, {bytes(purpose, depth)}));
}

Variable Builder::file(const Purpose& purpose, unsigned depth) {
    if (random_.percent(purpose.mentions({"dir", "folder"}) ? odds::folder_if_named : odds::folder_otherwise))
        return add(sequence::temporary_file(""));
    if (const std::string_view path = random_.percent(odds::file_of_resource) ? literals_.resource(purpose) : "";
        !path.empty()) {
        if (const std::optional<Variable> stream = resource(path, false)) {
            return add(sequence::temporary_file(after_last(path, '/'), *stream));
        }
    }
    // The code may well go by the extension.
    const std::string word = literals_.text({purpose.action, {}});
    const std::string extension = word.size() <= 12 ? junit::identifier(after_last(word, '.')) : "";
    const std::string name = "file." + (extension.size() > 1 && extension.size() < 7 ? extension : "txt");
    if (random_.percent(odds::missing_file)) return add(sequence::temporary_file(name));
    return add(sequence::temporary_file(name, bytes(purpose, depth)));
}

}  // namespace fika::search
