#pragma once

#include "fika/features/reduce/reduce.hpp"

namespace fika::reduce {

/// Reads what `--test` says. If the class is not compiled yet, it compiles that and the other sources of its root into
/// `folder`, and adds the folder to the project's tests. Throws InputError.
TestName prepare_test(std::string_view text, Project& project, const process::TemporaryFolder& folder,
                      const worker::Runtime& runtime, archive::Opener& opener, const Context& context);

}  // namespace fika::reduce
