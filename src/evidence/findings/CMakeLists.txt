fika_module(findings USES gaps reach sourcemap LIBRARIES third_party::json)
