fika_module(upgrade USES advisories fingerprints frameworks gaps reach source worker LIBRARIES third_party::md)
