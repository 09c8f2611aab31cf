fika_module(findings USES reach source LIBRARIES third_party::json)
