/* One pass backward over the shader's units finds what is needed: a static slice (Weiser, "Program
 * Slicing", 1984), by name. */
#include "core/shader_source.h"

#include "core/shader_motion.h"

#include <string.h>

#define SCREEN_HINTS "hint_screen_texture hint_depth_texture hint_normal_roughness_texture"

/* Needs no links between tokens, so that a broken shader still gives its cull mode. */
static void read_render_modes(LimnShaderSource *source, LimnTokens *tokens) {
	bool is_mode = false;
	LIMN_EACH(token, *tokens) {
		is_mode = limn_token_is(token, "render_mode") || (is_mode && !limn_token_is(token, ";"));
		if (!is_mode)
			continue;
		if (limn_token_is(token, "cull_front"))
			source->cull = LIMN_CULL_FRONT;
		if (limn_token_is(token, "cull_disabled"))
			source->cull = LIMN_CULL_DISABLED;
		source->world_vertex_coords |= limn_token_is(token, "world_vertex_coords");
		source->skip_vertex_transform |= limn_token_is(token, "skip_vertex_transform");
		source->particle_trails |= limn_token_is(token, "particle_trails");
		source->see_through |=
		    limn_token_is(token, "blend_add blend_sub blend_mul blend_premul_alpha "
		                         "depth_draw_never depth_test_disabled depth_test_inverted "
		                         "alpha_to_coverage alpha_to_coverage_and_one");
	}
}

/* Whether a statement declares or may write something that the cut-out depends on after it. */
static bool feeds_cut_out(const Shader *shader, const Unit *unit) {
	for (int i = limn_shader_next_declared(shader, unit->first, unit->end); i;
	     i = limn_shader_declared_after(shader, unit, i))
		if (shader->names[shader->tokens.items[i].name].feeds_cut_out)
			return true;
	for (int i = unit->first; i < unit->end; i++) {
		const Name *name = name_at(shader, i);
		char initial = *shader->tokens.items[i].text;
		bool may_be_built_in = initial >= 'A' && initial <= 'Z';
		/* Two loops that both count with an `i` of their own have nothing in common. */
		if (name && name->feeds_cut_out && (name->outlives_statement || may_be_built_in) &&
		    limn_shader_may_write(shader, i))
			return true;
	}
	return false;
}

static void slice_fragment(Shader *shader) {
	for (int u = shader->units.count - 1; u >= 0; u--) {
		Unit *unit = &shader->units.items[u];
		if (unit->kind != UNIT_FRAGMENT)
			continue;
		unit->is_kept =
		    limn_shader_discards(shader, unit) || feeds_cut_out(shader, unit) ||
		    limn_shader_writes(
		        shader, unit,
		        "ALPHA ALPHA_SCISSOR_THRESHOLD ALPHA_ANTIALIASING_EDGE ALPHA_TEXTURE_COORDINATE");
		for (int i = unit->first; unit->is_kept && i < unit->end; i++)
			if (name_at(shader, i))
				name_at(shader, i)->feeds_cut_out = true;
	}
}

/* Keeps what the source's flags call for, and the globals it uses. Returns false if one of them is
 * a texture of the screen. */
static bool keep_units(Shader *shader, const LimnShaderSource *source) {
	for (int i = 0; i < shader->tokens.count; i++)
		shader->names[i].is_used = false;
	for (int u = shader->units.count - 1; u >= 0; u--) {
		Unit *unit = &shader->units.items[u];
		if (unit->kind == UNIT_FRAGMENT) {
			unit->is_kept &= source->cuts_out;
		} else if (unit->kind == UNIT_VERTEX) {
			unit->is_kept = source->moves_vertices || source->cuts_out;
		} else {
			unit->is_kept = false;
			for (int i = limn_shader_next_declared(shader, unit->first, unit->end); i;
			     i = limn_shader_declared_after(shader, unit, i))
				unit->is_kept |= shader->names[shader->tokens.items[i].name].is_used;
		}
		if (!unit->is_kept)
			continue;
		if (limn_shader_find(shader, unit, SCREEN_HINTS))
			return false;
		for (int i = unit->first; i < unit->end; i++)
			if (name_at(shader, i))
				name_at(shader, i)->is_used = true;
	}
	return true;
}

static bool kept_reads(const Shader *shader, UnitKind kind, const char *variables) {
	LIMN_EACH(unit, shader->units)
		for (int i = unit->first; unit->kind == kind && unit->is_kept && i < unit->end; i++)
			if (name_at(shader, i) && is(shader, i, variables))
				return true;
	return false;
}

static bool choose_units(Shader *shader, LimnShaderSource *source) {
	bool has_discard = false, has_alpha = false, has_scissor = false;
	LIMN_EACH(unit, shader->units) {
		if (unit->kind == UNIT_VERTEX) {
			source->writes_projection |= limn_shader_writes(
			    shader, unit,
			    "POSITION MODELVIEW_MATRIX PROJECTION_MATRIX POINT_SIZE Z_CLIP_SCALE");
			source->writes_vertex |= limn_shader_writes(shader, unit, "VERTEX");
			source->writes_position |= limn_shader_writes(shader, unit, "POSITION");
		} else if (unit->kind == UNIT_FRAGMENT) {
			has_discard |= limn_shader_discards(shader, unit);
			has_alpha |= limn_shader_writes(shader, unit, "ALPHA");
			has_scissor |= limn_shader_writes(shader, unit, "ALPHA_SCISSOR_THRESHOLD");
		} else {
			source->see_through |= limn_shader_find(shader, unit, SCREEN_HINTS) != 0;
		}
	}
	source->moves_vertices = source->writes_vertex || source->writes_projection;
	slice_fragment(shader);
	bool is_sheen = !has_scissor && kept_reads(shader, UNIT_FRAGMENT, "VIEW") &&
	                !kept_reads(shader, UNIT_FRAGMENT, "UV UV2");
	source->cuts_out = has_discard || (has_alpha && !is_sheen);
	source->see_through |= has_alpha && !has_scissor;
	if (keep_units(shader, source))
		return true;
	source->cuts_out = false;
	bool is_followed = keep_units(shader, source);
	source->problem = is_followed ? "the shader's cut-out depends on the screen"
	                              : "the shader's vertex motion depends on the screen";
	return is_followed;
}

static bool append(LimnText *text, const char *string) {
	return limn_text_append(text, string, (int)strlen(string));
}

static bool has_stand_in(const Shader *shader, int i, UnitKind kind) {
	if (is(shader, i, "VIEWPORT_SIZE"))
		return kind == UNIT_VERTEX || kind == UNIT_FRAGMENT;
	return kind == UNIT_FRAGMENT &&
	       is(shader, i,
	          "ALPHA ALPHA_SCISSOR_THRESHOLD ALPHA_HASH_SCALE ALPHA_ANTIALIASING_EDGE FOG DEPTH "
	          "ALPHA_TEXTURE_COORDINATE PREMUL_ALPHA_FACTOR SCREEN_UV FRAGCOORD "
	          "PROJECTION_MATRIX INV_PROJECTION_MATRIX FRONT_FACING");
}

static bool write_token(LimnText *text, const Shader *shader, int i, UnitKind kind) {
	const LimnToken *token = &shader->tokens.items[i];
	const Name *name = name_at(shader, i);
	bool is_stand_in = name && has_stand_in(shader, i, kind);
	const char *prefix = is_stand_in ? "limn_" : "";
	/* A pass puts all globals first, and Godot lets no local hide one. */
	if (name && name->global_at > i && !is(shader, i + 1, "("))
		prefix = *token->text == '_' ? "limn_user_private" : "limn_user_local_";
	else if (name && (!strncmp(token->text, "limn_", 5) || !strncmp(token->text, "LIMN_", 5)))
		prefix = "limn_user_";
	if (!append(text, prefix) || !limn_text_append(text, token->text, token->length))
		return false;
	for (char *c = text->items + text->count - token->length; is_stand_in && *c; c++)
		if (*c >= 'A' && *c <= 'Z')
			*c += 'a' - 'A';
	return true;
}

static const char *separator(const Shader *shader, int left, int right) {
	if (is(shader, right, "; , . ) [ ]") || is(shader, left, "( [ .") ||
	    (is(shader, right, "(") && is_word(shader, left)))
		return "";
	return is(shader, left, "; { }") ? "\n" : " ";
}

static bool write_unit(LimnText *text, const Shader *shader, const Unit *unit) {
	/* `instance_index(n)` goes, with the comma after it or else the separator before it. */
	int hint = unit->kind == UNIT_UNIFORM ? limn_shader_find(shader, unit, "instance_index") : 0;
	int hint_end = hint ? after(shader, hint + 1) : 0;
	if (hint && is(shader, hint_end, ","))
		hint_end++;
	else if (hint)
		hint--;
	int previous = 0;
	for (int i = unit->first; i < unit->end; i++) {
		if ((i >= hint && i < hint_end) ||
		    (unit->kind == UNIT_UNIFORM && is(shader, i, "instance")))
			continue;
		if (!append(text, previous ? separator(shader, previous, i) : "") ||
		    !write_token(text, shader, i, unit->kind))
			return false;
		previous = i;
	}
	return !previous || append(text, "\n");
}

static bool list_uniform(LimnShaderSource *source, const Shader *shader, const Unit *unit) {
	int declared = limn_shader_next_declared(shader, unit->first, unit->end);
	const LimnToken *token = &shader->tokens.items[declared];
	LimnShaderUniform added = {
	    .is_texture =
	        limn_shader_find(shader, unit,
	                         "sampler2D isampler2D usampler2D sampler2DArray isampler2DArray "
	                         "usampler2DArray sampler3D isampler3D usampler3D samplerCube "
	                         "samplerCubeArray samplerExternalOES"),
	    .is_per_instance = is(shader, unit->first, "instance"),
	};
	if (!LIMN_PUSH(source->uniforms, added))
		return false;
	LimnShaderUniform *uniform = &source->uniforms.items[source->uniforms.count - 1];
	return limn_text_append(&uniform->name, token->text, token->length) &&
	       write_token(&uniform->derived_name, shader, declared, unit->kind);
}

static bool write_parts(LimnShaderSource *source, Shader *shader) {
	source->reads_instance_id = kept_reads(shader, UNIT_VERTEX, "INSTANCE_ID");
	LIMN_EACH(unit, shader->units) {
		if (!unit->is_kept)
			continue;
		LimnText *part = unit->kind == UNIT_VERTEX     ? &source->vertex
		                 : unit->kind == UNIT_FRAGMENT ? &source->fragment
		                                               : &source->globals;
		bool is_listed = unit->kind == UNIT_UNIFORM && !is(shader, unit->first, "global");
		if (!write_unit(part, shader, unit) || (is_listed && !list_uniform(source, shader, unit))) {
			source->problem = LIMN_SHADER_OUT_OF_MEMORY;
			return false;
		}
	}
	return true;
}

bool limn_shader_source_create(LimnShaderSource *out_source, const char *code) {
	Shader shader = {0};
	out_source->problem = limn_shader_syntax_create(&shader, code);
	read_render_modes(out_source, &shader.tokens);
	bool is_followed = !out_source->problem && choose_units(&shader, out_source) &&
	                   write_parts(out_source, &shader);
	if (is_followed && out_source->writes_vertex && !out_source->writes_projection &&
	    !out_source->skip_vertex_transform && !out_source->particle_trails)
		out_source->motion = limn_shader_motion(&shader, out_source->world_vertex_coords);
	if (!is_followed) {
		LimnShaderSource refusal = {.cull = out_source->cull,
		                            .see_through = out_source->see_through,
		                            .problem = out_source->problem};
		limn_shader_source_destroy(out_source);
		*out_source = refusal;
	}
	limn_shader_syntax_destroy(&shader);
	return is_followed;
}

void limn_shader_source_destroy(LimnShaderSource *source) {
	LIMN_EACH(uniform, source->uniforms) {
		LIMN_FREE(uniform->name);
		LIMN_FREE(uniform->derived_name);
	}
	LIMN_FREE(source->uniforms);
	LIMN_FREE(source->motion);
	LIMN_FREE(source->globals);
	LIMN_FREE(source->vertex);
	LIMN_FREE(source->fragment);
	*source = (LimnShaderSource){0};
}

bool limn_shader_source_splice(LimnText *out_code, const LimnShaderSource *source,
                               const char *pass) {
	while (*pass) {
		LimnToken token = limn_token_scan(pass);
		const LimnText *part = limn_token_is(&token, "LIMN_SOURCE_GLOBALS")    ? &source->globals
		                       : limn_token_is(&token, "LIMN_SOURCE_VERTEX")   ? &source->vertex
		                       : limn_token_is(&token, "LIMN_SOURCE_FRAGMENT") ? &source->fragment
		                                                                       : NULL;
		if (!limn_text_append(out_code, part ? part->items : pass,
		                      part ? part->count : token.length))
			return false;
		pass += token.length;
	}
	return true;
}
