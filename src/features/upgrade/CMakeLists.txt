fika_module(upgrade USES gaps reach)
