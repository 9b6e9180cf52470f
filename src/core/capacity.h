/* Sizes for GPU buffers, which should seldom change. */
#pragma once

#include <stdbool.h>

enum { LIMN_SHRINK_AFTER_FRAMES = 120 };

/* Call once a frame. Counts the frames in a row that were `roomy`, and tells when to shrink. */
bool limn_has_been_roomy(bool roomy, int *roomy_frames);

/* The size of a buffer that has to hold `needed` and now holds `current`. It grows at once, with
 * room to spare, and shrinks once it has been far too large for a while. */
int limn_settled_capacity(int current, int needed, int limit, int *roomy_frames);
