fika_module(verify USES proof findings)
