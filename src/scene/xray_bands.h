/* Deals the hulls that have x-ray into bands by distance. The depth buffer cannot order their
 * hidden stretches, so nearer bands are drawn later. */
#pragma once

#include "scene/outline.h"

/* Offer each refreshed outline, and then assign, which sets the xray_band of those that need one.
 */
void limn_xray_bands_offer(LimnOutline *outline);
void limn_xray_bands_assign(void);

void limn_xray_bands_shut_down(void);
