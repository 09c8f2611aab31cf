fika_module(explore USES symbolic)
