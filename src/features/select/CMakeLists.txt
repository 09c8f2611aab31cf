fika_module(select USES reach source vcs workspace LIBRARIES third_party::json)
