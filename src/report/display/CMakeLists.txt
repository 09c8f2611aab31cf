fika_module(display USES findings excerpts why upgrade generate verify select reduce explore)
