fika_module(upgrade USES frameworks gaps reach LIBRARIES third_party::md)
