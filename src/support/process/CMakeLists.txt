fika_module(process USES base platform LIBRARIES Threads::Threads third_party::fnmatch)
