fika_module(process USES base LIBRARIES Threads::Threads)
