/* The engine's value types, in a single-precision build. Opaque ones hold storage only. */
#pragma once

#include "core/vec.h"

#include <gdextension_interface.h>

typedef struct GdObject GdObject;

/* An object's instance id. Zero is none. */
typedef uint64_t GdId;

typedef struct GdRid {
	uint64_t id;
} GdRid;

typedef struct GdVec3i {
	int32_t x, y, z;
} GdVec3i;

typedef struct GdRect2 {
	LimnVec2 position, size;
} GdRect2;

typedef struct GdBasis {
	LimnVec3 rows[3];
} GdBasis;

typedef struct GdTransform2D {
	LimnVec2 x, y, origin;
} GdTransform2D;

#define GD_OPAQUE(Type, word, count)                                                               \
	typedef struct Type {                                                                          \
		word opaque[count];                                                                        \
	} Type

/* A zeroed Variant is null, and a zeroed String, StringName, NodePath or packed array is empty. */
GD_OPAQUE(GdVariant, uint64_t, 3);
GD_OPAQUE(GdCallable, uint64_t, 2);
GD_OPAQUE(GdString, void *, 1);
GD_OPAQUE(GdStringName, void *, 1);
GD_OPAQUE(GdNodePath, void *, 1);
GD_OPAQUE(GdArray, void *, 1);
GD_OPAQUE(GdDictionary, void *, 1);
GD_OPAQUE(GdPacked, void *, 2);

#define GD_TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

#define GD_NO_RID ((GdRid){0})
