fika_module(scenario USES reach source)
