/* Takes a user's spatial shader apart, so that Limn's passes can run the parts of it that move
 * vertices and cut pixels out.
 *
 * A pass begins its own names with limn_ or LIMN_, but never with limn_user_, and declares the
 * locals that stand in for built-ins, named limn_ plus the built-in's name in lower case:
 * - in vertex() and fragment(), VIEWPORT_SIZE;
 * - in fragment(), SCREEN_UV, FRAGCOORD, PROJECTION_MATRIX, INV_PROJECTION_MATRIX, ALPHA,
 *   ALPHA_SCISSOR_THRESHOLD, ALPHA_HASH_SCALE, ALPHA_ANTIALIASING_EDGE, ALPHA_TEXTURE_COORDINATE,
 *   FOG, DEPTH, PREMUL_ALPHA_FACTOR and FRONT_FACING.
 * Of what fragment() computes, only discard, ALPHA, its scissor and its antialiasing are sure to be
 * kept. Its other outputs, such as ALBEDO, may or may not still be written. */
#pragma once

#include "core/motion.h"
#include "core/text.h"

typedef enum LimnCull { LIMN_CULL_BACK, LIMN_CULL_FRONT, LIMN_CULL_DISABLED } LimnCull;

typedef struct LimnShaderUniform {
	LimnText name;         /* as the user wrote it */
	LimnText derived_name; /* in the derived shader; differs if the name began with limn_ */
	bool is_texture, is_per_instance;
} LimnShaderUniform;

typedef struct LimnShaderSource {
	LimnText globals;  /* the uniforms, varyings, constants, structs and functions still in use */
	LimnText vertex;   /* the body of vertex(); empty if it affects neither shape nor cut-out */
	LimnText fragment; /* the statements of fragment() that shape the cut-out, if `cuts_out` */
	LIMN_ARRAY(LimnShaderUniform) uniforms; /* those in `globals`, less the global uniforms */
	LimnMotion motion; /* in mesh space, or else with `world_vertex_coords` in the world */
	LimnCull cull;
	bool world_vertex_coords, skip_vertex_transform, particle_trails; /* its render modes */

	bool moves_vertices;    /* either of the next two */
	bool writes_vertex;     /* may write VERTEX */
	bool writes_projection; /* may write POSITION, POINT_SIZE, Z_CLIP_SCALE or a matrix */
	bool writes_position;   /* may write POSITION */
	bool cuts_out;          /* may discard, or write ALPHA */
	bool see_through;       /* is blended, or writes no depth for another reason */
	bool reads_instance_id;
	const char *problem; /* static text: why the shader cannot be followed in full, or NULL */
} LimnShaderSource;

/* code: preprocessed, as RenderingServer.shader_get_code gives it. out_source must be zeroed.
 * Returns false, with only `problem`, `cull` and `see_through` set, if the shader cannot be
 * followed: it is not spatial, cannot be parsed, is over 1 MiB, or moves vertices in a vertex()
 * that reads the screen. A cut-out that depends on the screen, depth or normal-roughness texture is
 * left out, since a pass sees other ones: the result is then true, with `problem` set and
 * `cuts_out` false. An ALPHA that depends on VIEW and on no UV is a sheen, as of glass, and no
 * cut-out. */
bool limn_shader_source_create(LimnShaderSource *out_source, const char *code);
void limn_shader_source_destroy(LimnShaderSource *source);

/* Appends `pass` to out_code, with the words LIMN_SOURCE_GLOBALS, LIMN_SOURCE_VERTEX and
 * LIMN_SOURCE_FRAGMENT replaced by those parts, except in comments and strings. A part may span
 * lines. Returns false, with out_code unfinished, if memory runs out. */
bool limn_shader_source_splice(LimnText *out_code, const LimnShaderSource *source,
                               const char *pass);
