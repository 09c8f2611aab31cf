fika_module(verify USES jvm findings)
