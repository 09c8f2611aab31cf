fika_module(sarif USES display)
