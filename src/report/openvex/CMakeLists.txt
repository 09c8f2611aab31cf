fika_module(openvex USES display)
