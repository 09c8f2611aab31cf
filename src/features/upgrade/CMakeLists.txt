fika_module(upgrade USES reach)
