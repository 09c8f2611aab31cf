fika_module(verify USES excerpts findings junit proof)
