#include "render/gradient.h"

#include "render/style.h"
#include "render/watch.h"

typedef struct GradientEntry {
	LimnWatched watched;
	LimnGradient gradient;
} GradientEntry;

static void gradient_fill(LimnWatched *entry, GdObject *resource) {
	LimnColor *sums = ((GradientEntry *)entry)->gradient.integral;
	for (int i = 0; i < LIMN_GRADIENT_STEPS; i++) {
		LimnColor picked = gd_Gradient_sample(resource, (i + 0.5) / LIMN_GRADIENT_STEPS);
		LimnColor step = limn_color_linear(picked, 1, 1.0F / LIMN_GRADIENT_STEPS);
		sums[i + 1] = (LimnColor){sums[i].r + step.r, sums[i].g + step.g, sums[i].b + step.b,
		                          sums[i].a + step.a};
	}
}

static void gradient_empty(LimnWatched *entry) {
	(void)entry;
}

static LimnWatch gradients = {sizeof(GradientEntry), gradient_fill, gradient_empty, {.used = 0}};

const LimnGradient *limn_gradient_of(GdObject *gradient, uint64_t *out_serial) {
	GradientEntry *entry = gradient ? (GradientEntry *)limn_watch_get(&gradients, gradient) : NULL;
	*out_serial = entry ? entry->watched.serial : 0;
	return entry ? &entry->gradient : NULL;
}

void limn_gradient_sweep(bool all) {
	limn_watch_sweep(&gradients, all);
}
