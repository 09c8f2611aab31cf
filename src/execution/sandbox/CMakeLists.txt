fika_module(sandbox USES process)
