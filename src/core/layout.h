/* Sizes and codes that C and the shaders share. Both include this file. */
#pragma once

/* The records texture holds RGBA floats, in rows of 1 << LIMN_RECORDS_SHIFT texels. */
#define LIMN_RECORDS_SHIFT 9
#define LIMN_MAX_RECORD_ROWS 4096

/* A view's camera carries the view's tag in four bits of its cull mask. */
#define LIMN_MAX_VIEWS 16
#define LIMN_VIEW_TAG_SHIFT 20
#define LIMN_VIEW_TEXELS 7
#define LIMN_CELL_TEXELS 4
#define LIMN_PIECE_TEXELS 4
#define LIMN_BONE_TEXELS 3

/* Two whole numbers, each with this added, share a float's bits and leave it a normal number. */
#define LIMN_PAIR_BIAS 8192

/* Each search pass fills a flat list of texels, in rows of 1 << LIMN_BUFFER_SHIFT. A cell's part
 * of the list starts at a multiple of LIMN_CHUNK, and a table names the cell of each chunk. */
#define LIMN_BUFFER_SHIFT 11
#define LIMN_MAX_BUFFER_ROWS 4096
#define LIMN_CHUNK 64
#define LIMN_EXTENT_WORDS 4

#define LIMN_PASS_WORDS 0
#define LIMN_PASS_ROWS 1
#define LIMN_PASS_FIELD 2
#define LIMN_PASS_COUNT 3

/* The depth of a pixel of the mask that no shape covers. */
#define LIMN_UNCOVERED 1e30

/* The composite skips blocks of two strides, or of this size, whose middle node found no edge. */
#define LIMN_LEAST_BLOCK_PX 4

/* A face is at a side of its mesh's bounds within this share of their diagonal. */
#define LIMN_THIN_SIDE 0.01

#define LIMN_MAX_VIEW_PX 16384 /* the engine's own limit */
#define LIMN_MAX_WIDTH_PX 256
#define LIMN_GRADIENT_STEPS 256
#define LIMN_STATION_SPACING 16 /* pixels between the lines where dashes take their measure */

/* What a cell needs beyond a plain line. */
#define LIMN_FEATURE_DISC 1 /* a true disc mean */
#define LIMN_FEATURE_FILL 2
#define LIMN_FEATURE_GRADIENT 4
#define LIMN_FEATURE_DASHES 8
#define LIMN_FEATURE_PRESENCE 16 /* a pulse or a fade with distance */
#define LIMN_FEATURE_MERGES 32
#define LIMN_FEATURE_LATE 64 /* what is painted on the shape waits for its blended parts */
/* And what draws in it. */
#define LIMN_FEATURE_PIECES 128
#define LIMN_FEATURE_PROXIES 256

/* The values of Environment.ToneMapper. */
#define LIMN_TONE_LINEAR 0
#define LIMN_TONE_FILMIC 2
#define LIMN_TONE_ACES 3
#define LIMN_TONE_AGX 4

/* The values of OutlineStyle.Profile. Saved styles hold them. */
#define LIMN_PROFILE_SOLID 0
#define LIMN_PROFILE_FADE 1
#define LIMN_PROFILE_BLUR 2
