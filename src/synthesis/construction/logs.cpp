#include "fika/synthesis/construction/logs.hpp"

#include "fika/model/frameworks/apis.hpp"
#include "fika/model/sourcemap/class_names.hpp"
#include "fika/support/base/strings.hpp"
#include "fika/synthesis/sequence/statements.hpp"

namespace fika::construction {

std::vector<sequence::Statement> log_captures_for(const program::Class& type, const sequence::Types& types) {
    const program::Program& program = types.program();
    const std::string name = replaced(source::outermost_class(program, type).name(), '/', '.');
    std::vector<sequence::Statement> captures;
    for (std::size_t library = 0; library < frameworks::log_apis.size(); ++library) {
        const frameworks::LogApi& api = frameworks::log_apis.at(library);
        if (program.find(api.logger) != nullptr && program.find(api.appender) != nullptr)
            captures.push_back(sequence::log_capture(library, name));
    }
    return captures;
}

}  // namespace fika::construction
