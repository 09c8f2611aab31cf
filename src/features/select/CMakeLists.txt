fika_module(select USES frameworks gaps reach sourcemap vcs worker workspace LIBRARIES third_party::json)
