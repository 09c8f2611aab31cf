fika_module(upgrade USES frameworks gaps reach)
