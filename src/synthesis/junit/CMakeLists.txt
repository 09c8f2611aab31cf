fika_module(junit USES sequence LIBRARIES third_party::deflate)
