fika_module(verify USES excerpts proof findings)
