/* Deals the hulls that have x-ray into bands. The depth buffer cannot order their hidden stretches,
 * and those of one band are not drawn over its other shapes. So each goes in a band behind those
 * of the nearer hulls that it overlaps. */
#pragma once

#include "scene/outline.h"

/* For each such outline, once it is drawn. views: those that show its hull. */
void limn_xray_bands_offer(LimnOutline *outline, LimnBox world_box, uint32_t views);

/* Sets the xray_band of those offered, and has the ones whose band changed drawn again. */
void limn_xray_bands_assign(void (*redraw)(LimnOutline *outline));

void limn_xray_bands_shut_down(void);
