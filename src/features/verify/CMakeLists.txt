fika_module(verify USES jvm reach)
