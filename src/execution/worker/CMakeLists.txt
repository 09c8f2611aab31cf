fika_module(worker USES sandbox callgraph source workspace TEST_USES reach)

include(embed.cmake)
embed_jar(worker FOLDER worker STUBS stubs)
embed_jar(junit FOLDER junit)
