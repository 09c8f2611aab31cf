fika_module(json USES display)
