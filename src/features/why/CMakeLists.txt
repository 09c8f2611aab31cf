fika_module(why USES findings reach)
