fika_module(sandbox USES archive process)
