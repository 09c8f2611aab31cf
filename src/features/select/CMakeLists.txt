fika_module(select USES frameworks reach sourcemap vcs worker workspace LIBRARIES third_party::json)
