fika_module(program USES archive classfile workspace)
