fika_module(markdown USES display)
