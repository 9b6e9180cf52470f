/* What all views and proxies share on the RenderingServer.
 * For the main thread, or for the render thread while the main one waits for it. */
#pragma once

#include "core/records.h"
#include "engine/engine.h"

/* Only cameras that Limn has tagged see this layer, so reflection probes do not. */
#define LIMN_LAYER (1U << 31)

enum { LIMN_TIME_PERIOD = 3600 };

typedef struct LimnStage {
	bool compatibility, mobile; /* the renderer; neither is Forward+ */
	uint64_t frame;
	double time;        /* in seconds; it wraps at LIMN_TIME_PERIOD, to stay exact as a float */
	bool animated;      /* some style on this frame moves with it */
	bool masks_changed; /* some proxy may draw otherwise than when the views were last planned */
	bool server_edited; /* since the last frame, by anyone and in any way */
	bool interpolates;  /* between physics ticks */
	bool interpolation_advanced;   /* so all that lags has moved since the last frame */
	GdRid mask_scenario;           /* holds the screen technique's proxies, of all worlds */
	GdStringName scale_3d_setting; /* a name that GD_NAME cannot spell */
	GdRid records_texture;
	LimnRecords records; /* this frame's */
} LimnStage;

extern LimnStage limn_stage;

/* Compatibility draws a material with an alpha hash uncut. */
static inline bool limn_stage_draws_hashes(void) {
	return !limn_stage.compatibility;
}

/* Only Forward+ draws a node's transparency, and the fade of a visibility range. */
static inline bool limn_stage_draws_fades(void) {
	return !limn_stage.compatibility && !limn_stage.mobile;
}

void limn_stage_create(void);
void limn_stage_destroy(void);

/* Sends the records to their texture and buffer, if they changed. */
void limn_stage_upload(void);

/* Asks for a frame in the editor and in low-processor mode. Any thread. */
void limn_stage_request_redraw(void);

/* A number that no other call returns; never 0. */
uint64_t limn_stage_serial(void);

/* A geometry instance that casts no shadow and takes no part in global illumination. */
GdRid limn_instance_create(GdRid base, GdRid scenario, uint32_t layers);

/* A Shader of `prefix` and `body`. The caller owns a reference. */
GdObject *limn_shader_create(const char *prefix, const char *body);

/* A material that reads the records. */
GdRid limn_material_rid_create(GdObject *shader);

/* value: one that needs no destruction, as numbers, vectors and RIDs do not. */
static inline void limn_param(GdRid material, const GdStringName *name, GdVariant value) {
	gd_RenderingServer_material_set_param(material, name, &value);
}
