#include "scene/tone.h"

#include "render/stage.h"

_Static_assert(LIMN_TONE_LINEAR == GD_Environment_TONE_MAPPER_LINEAR &&
                   LIMN_TONE_FILMIC == GD_Environment_TONE_MAPPER_FILMIC &&
                   LIMN_TONE_ACES == GD_Environment_TONE_MAPPER_ACES &&
                   LIMN_TONE_AGX == GD_Environment_TONE_MAPPER_AGX,
               "the shaders take the engine's values");

LimnTone limn_tone_of(GdObject *viewport, GdObject *camera) {
	GdObject *world = gd_Viewport_find_world_3d(viewport),
	         *environment = gd_Camera3D_get_environment(camera);
	if (!environment)
		environment = gd_World3D_get_environment(world);
	if (!environment)
		environment = gd_World3D_get_fallback_environment(world);
	if (!environment)
		return (LimnTone){.exposure = 1};

	LimnTone tone = {
	    .mapper = (float)gd_Environment_get_tonemapper(environment),
	    /* Only so far, so that a fade to black or to white takes the line along. */
	    .exposure = limn_clamp((float)gd_Environment_get_tonemap_exposure(environment), 0.5F, 4),
	    .white = (float)gd_Environment_get_tonemap_white(environment),
	    .contrast = limn_max((float)gd_Environment_get_tonemap_agx_contrast(environment), 0.1F)};
	/* Mobile's usual colour buffer ends at 2, and the engine then puts AgX's white there. */
	if (tone.mapper == LIMN_TONE_AGX)
		tone.white = limn_stage.mobile && !gd_Viewport_is_using_hdr_2d(viewport)
		                 ? 2
		                 : (float)gd_Environment_get_tonemap_agx_white(environment);
	return tone;
}
