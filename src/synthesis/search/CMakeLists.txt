fika_module(search USES construction dataflow findings junit sequence symbolic worker)
