fika_module(vcs USES base process)
