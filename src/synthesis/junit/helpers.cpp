#include "helpers.hpp"

#include <fmt/core.h>

#include "assertions.hpp"

namespace fika::junit {
namespace {

using frameworks::LogLibrary;

/// Whether the framework has a folder for each test, which it deletes with all that the code has put there.
bool has_temporary_folder(const Typing& typing, const Style& style) {
    const std::string_view folder = api_of(style).temporary_folder;
    return style.can_run_extensions && !folder.empty() && typing.types().program().find(folder) != nullptr;
}

std::string new_file_lines(const Typing& typing, const Style& style) {
    Imports& imports = typing.imports();
    const std::string file = imports.class_name("java/io/File");
    if (has_temporary_folder(typing, style) && style.framework == Framework::junit4)
        return fmt::format("        return new {}(temporaryFolder.newFolder(), name);\n", file);
    const std::string files = imports.class_name("java/nio/file/Files");
    if (has_temporary_folder(typing, style)) {
        return fmt::format("        return {}.createTempDirectory(temporaryFolder, null).resolve(name).toFile();\n",
                           files);
    }
    return fmt::format(
        "        {0} folder = {1}.createTempDirectory(\"test\").toFile();\n"
        "        {0} file = new {0}(folder, name);\n"
        "        folder.deleteOnExit();\n"
        "        file.deleteOnExit();\n"
        "        return file;\n",
        file, files);
}

std::string file_helpers(const Helpers& helpers, const Typing& typing, const Style& style) {
    Imports& imports = typing.imports();
    const std::string file = imports.class_name("java/io/File");
    const auto helper = [&](std::string_view more_parameters, std::string_view body) {
        return fmt::format("\n    private {} temporaryFile({} name{}) throws {} {{\n{}    }}\n", file,
                           imports.class_name("java/lang/String"), more_parameters,
                           imports.class_name("java/io/IOException"), body);
    };
    const auto filled = [&](std::string_view type, std::string_view call) {
        return helper(fmt::format(", {} content", type),
                      fmt::format("        {} file = temporaryFile(name);\n        {}.{};\n        return file;\n",
                                  file, imports.class_name("java/nio/file/Files"), call));
    };
    std::string text = helper("", new_file_lines(typing, style));
    if (helpers.file_of_bytes) text += filled("byte[]", "write(file.toPath(), content)");
    if (helpers.file_of_stream)
        text += filled(imports.class_name("java/io/InputStream"), "copy(content, file.toPath())");
    return text;
}

/// The declaration of the field `appender`, which writes to `messages`.
std::string appender_field(LogLibrary library, Imports& imports) {
    const std::string appender = imports.class_name(frameworks::log_api(library).appender);
    const auto field = [](std::string_view type, std::string_view value) {
        return fmt::format("        private final {} appender ={};\n", type, value);
    };
    const auto anonymous = [&](std::string_view type, std::string_view method, std::string_view message) {
        return field(type, fmt::format(" new {}() {{\n"
                                       "            @Override\n"
                                       "            {} {{\n"
                                       "                messages.append(event.{}()).append('\\n');\n"
                                       "            }}\n"
                                       "        }}",
                                       type, method, message));
    };
    if (library == LogLibrary::jdk) {
        const std::string event = imports.class_name("java/util/logging/LogRecord");
        return anonymous(appender, fmt::format("public void publish({} event)", event), "getMessage");
    }
    if (library == LogLibrary::log4j1)
        return field(appender, fmt::format(" new {}(new {}(), messages)", appender,
                                           imports.class_name(frameworks::log4j1_layout)));
    if (library == LogLibrary::log4j2)
        return field(
            appender,
            fmt::format("\n                {}.createAppender(null, null, messages, \"test\", false, true)", appender));
    const std::string event = imports.class_name(frameworks::logback_event);
    return anonymous(fmt::format("{}<{}>", appender, event), fmt::format("protected void append({} event)", event),
                     "getFormattedMessage");
}

std::string log_class_text(LogLibrary library, Imports& imports) {
    const frameworks::LogApi& api = frameworks::log_api(library);
    const std::string logger = imports.class_name(api.logger);
    const bool needs_start = library == LogLibrary::logback || library == LogLibrary::log4j2;
    return fmt::format(
        R"(
    private static final class {name} implements {closeable} {{
        private final {writer} messages = new {writer}();
{appender}        private final {logger} logger;
        private final {level} level;

        {name}({string} name) {{
            logger = {cast}{factory}.getLogger(name);
            level = logger.getLevel();
{start}            logger.{attach}(appender);
            logger.setLevel({level}.{all});
        }}

        @Override
        public {string} toString() {{
            return messages.toString();
        }}

        @Override
        public void close() {{
            logger.{detach}(appender);
            logger.setLevel(level);
        }}
    }}
)",
        fmt::arg("name", log_class(library)), fmt::arg("closeable", imports.class_name("java/lang/AutoCloseable")),
        fmt::arg("writer", imports.class_name("java/io/StringWriter")),
        fmt::arg("appender", appender_field(library, imports)), fmt::arg("logger", logger),
        fmt::arg("level", imports.class_name(api.level)), fmt::arg("string", imports.class_name("java/lang/String")),
        fmt::arg("cast", api.factory == api.logger ? "" : fmt::format("({}) ", logger)),
        fmt::arg("factory", imports.class_name(api.factory)),
        fmt::arg("start", needs_start ? "            appender.start();\n" : ""), fmt::arg("attach", api.attach),
        fmt::arg("all", library == LogLibrary::jdk ? "ALL" : "TRACE"), fmt::arg("detach", api.detach));
}

}  // namespace

std::string_view log_class(LogLibrary library) {
    constexpr std::array<std::string_view, 4> names{"CapturedJdkLog", "CapturedLog", "CapturedLog4j", "CapturedLog4j2"};
    return names.at(static_cast<std::size_t>(library));
}

std::string Helpers::field_declarations(const Typing& typing, const Style& style) const {
    Imports& imports = typing.imports();
    std::string text;
    if (empty_file && has_temporary_folder(typing, style)) {
        const std::string folder = imports.class_name(api_of(style).temporary_folder);
        text =
            style.framework == Framework::junit4
                ? fmt::format("    @{0}\n    public final {1} temporaryFolder = new {1}();\n\n",
                              imports.class_name(frameworks::junit4_rule), folder)
                : fmt::format("    @{}\n    {} temporaryFolder;\n\n", folder, imports.class_name("java/nio/file/Path"));
    }
    for (const std::string_view wanted : {frameworks::mockito::mock, frameworks::mockito::inject_mocks}) {
        for (const auto& [name, field] : fields) {
            if (field.first == wanted)
                text += fmt::format("    @{}\n    private {} {};\n\n", imports.class_name(wanted),
                                    imports.type_name(field.second), name);
        }
    }
    return text;
}

std::string Helpers::declarations(const Typing& typing, const Style& style) const {
    std::string text = empty_file ? file_helpers(*this, typing, style) : "";
    for (const LogLibrary library : logs) text += log_class_text(library, typing.imports());
    return text;
}

}  // namespace fika::junit
