#include "jdk_services.hpp"

namespace fika::callgraph {
namespace {

struct Loader {
    std::string_view owner;
    std::string_view name_prefix;
    std::string_view service;  ///< Empty where the factory is its own service.
};

constexpr Loader loaders[] = {
    {"java/nio/charset/Charset", "forName", "java/nio/charset/spi/CharsetProvider"},
    {"java/nio/file/FileSystems", "newFileSystem", "java/nio/file/spi/FileSystemProvider"},
    {"java/nio/file/Files", "probeContentType", "java/nio/file/spi/FileTypeDetector"},
    {"java/sql/DriverManager", "get", "java/sql/Driver"},
    {"javax/imageio/ImageIO", "getImageReaders", "javax/imageio/spi/ImageReaderSpi"},
    {"javax/imageio/ImageIO", "getImageWriters", "javax/imageio/spi/ImageWriterSpi"},
    {"javax/imageio/ImageIO", "read", "javax/imageio/spi/ImageReaderSpi"},
    {"javax/imageio/ImageIO", "write", "javax/imageio/spi/ImageWriterSpi"},
    {"javax/script/ScriptEngineManager", "<init>", "javax/script/ScriptEngineFactory"},
    {"javax/xml/datatype/DatatypeFactory", "newInstance", {}},
    {"javax/xml/parsers/DocumentBuilderFactory", "newInstance", {}},
    {"javax/xml/parsers/SAXParserFactory", "newInstance", {}},
    {"javax/xml/stream/XMLEventFactory", "new", {}},
    {"javax/xml/stream/XMLInputFactory", "new", {}},
    {"javax/xml/stream/XMLOutputFactory", "new", {}},
    {"javax/xml/transform/TransformerFactory", "newInstance", {}},
    {"javax/xml/validation/SchemaFactory", "newInstance", {}},
    {"javax/xml/xpath/XPathFactory", "newInstance", {}},
    {"org/xml/sax/helpers/XMLReaderFactory", "createXMLReader", "org/xml/sax/driver"},
};

const Loader* loader_for(const classfile::MemberRef& method) {
    const auto* found = std::ranges::find_if(loaders, [&](const Loader& loader) {
        return loader.owner == method.owner && method.name.starts_with(loader.name_prefix);
    });
    return found == std::end(loaders) ? nullptr : found;
}

/// Which bundle depends on the locale, and often on a computed name, so it may be any.
bool loads_bundle(const classfile::MemberRef& method) {
    return method.name == "getBundle" && method.owner.starts_with("java/util/") &&
           method.owner.ends_with("ResourceBundle");
}

}  // namespace

bool loads_providers(const classfile::MemberRef& method) {
    return loads_bundle(method) || loader_for(method) != nullptr;
}

std::vector<const program::Class*> providers_loaded_by(const classfile::MemberRef& method,
                                                       const program::Program& program, const Services& services,
                                                       RapidTypeAnalysis& rta) {
    std::vector<const program::Class*> providers;
    if (const program::Class* bundle = loads_bundle(method) ? program.find("java/util/ResourceBundle") : nullptr) {
        providers = rta.concrete_subtypes(*bundle);
        std::erase_if(providers, [](const program::Class* type) {
            return type->find_method({"<init>", "()V"}) == nullptr;
        });
    }
    const Loader* loader = loader_for(method);
    if (loader == nullptr) return providers;
    for (const std::string& name : services.providers(loader->service.empty() ? loader->owner : loader->service)) {
        if (const program::Class* provider = program.find(name); is_dependency(provider)) providers.push_back(provider);
    }
    return providers;
}

}  // namespace fika::callgraph
