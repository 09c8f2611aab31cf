fika_module(jvm USES process callgraph workspace)

include(embed.cmake)
embed_jar(worker FOLDER worker STUBS stubs)
embed_jar(junit FOLDER junit)
