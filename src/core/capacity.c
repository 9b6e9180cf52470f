#include "core/capacity.h"

#include "core/vec.h"

bool limn_has_been_roomy(bool roomy, int *roomy_frames) {
	*roomy_frames = roomy ? *roomy_frames + 1 : 0;
	return *roomy_frames > LIMN_SHRINK_AFTER_FRAMES;
}

int limn_settled_capacity(int current, int needed, int limit, int *roomy_frames) {
	int fitting = limn_mini(needed + needed / 2 + 2, limit);
	return limn_has_been_roomy(current > 2 * fitting, roomy_frames) || needed > current ? fitting
	                                                                                    : current;
}
