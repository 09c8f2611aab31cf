fika_module(gaps USES program sourcemap vcs)
