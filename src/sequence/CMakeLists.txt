fika_module(sequence USES program)
