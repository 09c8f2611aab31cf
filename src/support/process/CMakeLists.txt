fika_module(process USES base platform LIBRARIES Threads::Threads)
