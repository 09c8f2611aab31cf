fika_module(select USES reach sourcemap vcs workspace LIBRARIES third_party::json)
