/* The RenderingDevice, which Compatibility lacks. All of this is for the render thread. */
#pragma once

#include "engine/engine.h"

/* NULL in Compatibility. limn_stage_create sets it. */
extern GdObject *limn_device;

typedef struct LimnBinding {
	int type; /* a UNIFORM_TYPE_ value; a texture is sampled by whole texels */
	GdRid resource;
} LimnBinding;

/* Frees a resource, if there is one, with all that depends on it, and zeroes its handle. */
void limn_device_free(GdRid *rid);

/* The code gets `prefix` in front. Without `compute` it serves as both stages of a raster pass,
 * and LIMN_VERTEX tells them apart. */
GdRid limn_device_shader_create(const char *prefix, const char *code, bool compute);

/* Replaces `texture` by a new one that can be sampled, and has the other `usage` bits too.
 * shown_as: the server's texture through which materials read it. */
void limn_device_texture_replace(GdRid *texture, GdRid shown_as, int data_format, LimnVec2i size,
                                 int usage);

/* Makes the set anew unless it still exists: it is freed with any of its resources. */
void limn_device_set_renew(GdRid *set, GdRid shader, const LimnBinding *bindings, int count);

/* Safe on a set that is gone. */
void limn_device_set_destroy(GdRid *set);

/* The frame's records as a buffer, which a workgroup reads once and not for each thread. */
LimnBinding limn_device_records(void);
/* The buffer takes the size of `bytes`, and the first `used` of them. */
void limn_device_set_records(const GdPacked *bytes, size_t used);

enum { LIMN_CONSTANTS_SIZE = 16 };

/* device.gdshaderinc's push constants. Borrowed until the next call. */
const GdPacked *limn_device_constants(int tag, int start);

void limn_device_shut_down(void);
