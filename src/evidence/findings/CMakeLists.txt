fika_module(findings USES coverage gaps reach sourcemap LIBRARIES third_party::json)
