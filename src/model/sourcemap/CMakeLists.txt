fika_module(sourcemap USES program source)
