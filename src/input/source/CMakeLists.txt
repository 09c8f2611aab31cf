fika_module(source USES base classfile LIBRARIES third_party::tree_sitter_java third_party::tree_sitter_kotlin)
