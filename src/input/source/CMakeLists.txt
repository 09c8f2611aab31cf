fika_module(source USES program LIBRARIES third_party::tree_sitter_java)
