fika_module(junit USES sequence)
