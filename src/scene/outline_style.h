/* OutlineStyle: the resource that says how a line looks. */
#pragma once

#include "engine/class.h"
#include "render/style.h"

typedef struct LimnOutlineStyle {
	LimnInstance instance;
	uint64_t version;      /* changes with any property */
	LimnStyle read;        /* the values last read, which many outlines may ask for */
	uint64_t read_version; /* theirs plus one; 0 before the first reading */
} LimnOutlineStyle;

extern const LimnClass limn_outline_style_class;

/* The values to draw with, borrowed from the style. A bad one is replaced, and reported once in the
 * name of `user`. style: NULL for the defaults. */
const LimnStyle *limn_outline_style_read(LimnOutlineStyle *style, GdObject *user);
