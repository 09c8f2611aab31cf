fika_module(runners USES display)
