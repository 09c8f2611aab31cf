fika_module(text USES display)
