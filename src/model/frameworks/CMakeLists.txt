fika_module(frameworks USES program)
