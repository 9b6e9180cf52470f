/* Reads an outline's properties into the values that the tracker draws with. */
#pragma once

#include "scene/outline.h"

/* Reads the properties and resolves their paths. Call it on each frame. */
void limn_outline_refresh(LimnOutline *outline, bool even_disabled);

/* Warns, once, of an item in a filter that no source had on this frame. */
void limn_outline_report_stale_filters(LimnOutline *outline);
