fika_module(display USES findings excerpts library generate verify select reduce explore)
