fika_module(vcs USES process)
