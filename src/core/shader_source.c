/* Godot's language has no prototypes, recursion or mutable globals, and helper functions cannot
 * write varyings or built-ins. So one pass forward learns what each function does, and one pass
 * backward finds what is needed: a static slice (Weiser, "Program Slicing", 1984), by name. */
#include "core/shader_source.h"

#include "core/shader_token.h"

#include <stdint.h>
#include <string.h>

#define MAX_CODE_BYTES (1 << 20)
#define UNPARSABLE "the shader has a declaration or statement that is incomplete"
#define SCREEN_HINTS "hint_screen_texture hint_depth_texture hint_normal_roughness_texture"

typedef enum UnitKind { UNIT_GLOBAL, UNIT_UNIFORM, UNIT_VERTEX, UNIT_FRAGMENT } UnitKind;

/* Kept or dropped as a whole: a global, the body of vertex(), or a statement of fragment(). */
typedef struct Unit {
	UnitKind kind;
	int first, end; /* tokens; `end` is one past the last */
	bool is_kept;
} Unit;

/* What is known about a name. Overloads, and variables in different scopes, share one. */
typedef struct Name {
	uint32_t out_arguments; /* of a function: see argument_bit */
	int global_at;          /* the token that first declares it as a global, or 0 */
	bool outlives_statement, discards, feeds_cut_out, is_used;
} Name;

typedef struct Shader {
	LimnTokens tokens;
	Name *names; /* indexed by LimnToken.name */
	LIMN_ARRAY(Unit) units;
} Shader;

static bool is(const Shader *shader, int i, const char *choices) {
	return limn_token_is(&shader->tokens.items[i], choices);
}

static bool is_word(const Shader *shader, int i) {
	return shader->tokens.items[i].kind == LIMN_TOKEN_WORD;
}

/* The next token at the same depth. */
static int after(const Shader *shader, int i) {
	return shader->tokens.items[i].last + 1;
}

/* NULL for a member, and for what is not a word. */
static Name *name_at(const Shader *shader, int i) {
	const LimnToken *token = &shader->tokens.items[i];
	return token->name && !token->is_member ? &shader->names[token->name] : NULL;
}

/* The first token of the unit, outside its brackets, that is one of `choices`; or 0. */
static int find(const Shader *shader, const Unit *unit, const char *choices) {
	for (int i = unit->first; i < unit->end; i = after(shader, i))
		if (is(shader, i, choices))
			return i;
	return 0;
}

/* The next name that is declared from token i on, outside brackets; or 0. Such a name follows a
 * type or a comma, and is not itself the type in `const Wave[2] waves`. */
static int next_declared(const Shader *shader, int i, int end) {
	for (; i < end; i = after(shader, i)) {
		if (!name_at(shader, i) || !(is_word(shader, i - 1) || is(shader, i - 1, "] ,")))
			continue;
		if (!is_word(shader, is(shader, i + 1, "[") ? after(shader, i + 1) : i + 1))
			return i;
	}
	return 0;
}

/* A uniform declares one name: the commas after it separate hints. */
static int declared_after(const Shader *shader, const Unit *unit, int i) {
	return unit->kind == UNIT_UNIFORM ? 0 : next_declared(shader, i + 1, unit->end);
}

/* The last bit stands for all further arguments. */
static uint32_t argument_bit(const LimnToken *token) {
	return 1U << (token->argument < 31 ? token->argument : 31);
}

static uint32_t out_arguments(const Shader *shader, int callee) {
	const Name *name = name_at(shader, callee);
	uint32_t bits = name ? name->out_arguments : 0;
	if (is(shader, callee, "modf frexp"))
		bits |= 1U << 1;
	if (is(shader, callee, "uaddCarry usubBorrow umulExtended imulExtended"))
		bits |= 1U << 2 | 1U << 3;
	return bits;
}

static bool may_write(const Shader *shader, int variable) {
	const LimnToken *tokens = shader->tokens.items;
	int left = variable - 1, right = variable + 1; /* on either side of, say, `(a[i]).x` */
	for (;;) {
		if (is(shader, right, ". [") || tokens[right].is_member) {
			right = after(shader, right);
		} else if (is(shader, right, ")") && tokens[right].parent == left &&
		           (!is_word(shader, left - 1) || is(shader, left - 1, "else do"))) {
			left--;
			right++;
		} else {
			break;
		}
	}
	if (is(shader, left, "++ --") || is(shader, right, "= += -= *= /= %= &= |= ^= <<= >>= ++ --"))
		return true;
	const LimnToken *argument = &tokens[left + 1];
	return is(shader, left, "( ,") && is(shader, right, ", )") && argument->parent &&
	       (out_arguments(shader, argument->parent - 1) & argument_bit(argument));
}

static bool writes(const Shader *shader, const Unit *unit, const char *variables) {
	for (int i = unit->first; i < unit->end; i++)
		if (name_at(shader, i) && is(shader, i, variables) && may_write(shader, i))
			return true;
	return false;
}

static bool discards(const Shader *shader, const Unit *unit) {
	for (int i = unit->first; i < unit->end; i++) {
		const Name *name = name_at(shader, i);
		if (is(shader, i, "discard") || (name && name->discards && is(shader, i + 1, "(")))
			return true;
	}
	return false;
}

/* One past the statement or global that begins at token i; or 0 if it does not end before `end`. */
static int statement_end(const Shader *shader, int i, int end) {
	for (int open_do_loops = 0; i < end; i = after(shader, i)) {
		open_do_loops += is(shader, i, "do");
		bool is_block = is(shader, i, "{") && !is(shader, i - 1, "=") &&
		                !(is_word(shader, i - 1) && is(shader, i - 2, "struct"));
		if (!is_block && !is(shader, i, ";"))
			continue;
		int next = after(shader, i);
		if (open_do_loops && is(shader, next, "while"))
			open_do_loops--;
		else if (!is(shader, next, "else"))
			return next;
	}
	return 0;
}

static const char *read_fragment(Shader *shader, int first, int end) {
	while (first < end) {
		Unit unit = {.kind = UNIT_FRAGMENT, first, statement_end(shader, first, end)};
		if (!unit.end)
			return UNPARSABLE;
		for (int i = next_declared(shader, first, unit.end); i;
		     i = declared_after(shader, &unit, i))
			shader->names[shader->tokens.items[i].name].outlives_statement = true;
		if (!LIMN_PUSH(shader->units, unit))
			return LIMN_SHADER_OUT_OF_MEMORY;
		first = unit.end;
	}
	return NULL;
}

static const char *read_global(Shader *shader, Unit unit) {
	LimnToken *tokens = shader->tokens.items;
	int declared = next_declared(shader, unit.first, unit.end), body = find(shader, &unit, "{");
	bool is_function = declared && is(shader, declared + 1, "(");
	if (!declared || (is_function && !body))
		return UNPARSABLE;
	if (is_function && is(shader, declared, "light"))
		return NULL;
	if (is_function && is(shader, declared, "fragment"))
		return read_fragment(shader, body + 1, tokens[body].last);
	if (is_function && is(shader, declared, "vertex")) {
		unit = (Unit){.kind = UNIT_VERTEX, body + 1, tokens[body].last};
		return LIMN_PUSH(shader->units, unit) ? NULL : LIMN_SHADER_OUT_OF_MEMORY;
	}
	if (is_function) {
		Name *function = &shader->names[tokens[declared].name];
		function->discards |= discards(shader, &unit);
		for (int i = declared; i < body; i++)
			if (is(shader, i, "out inout"))
				function->out_arguments |= argument_bit(&tokens[i]);
	} else if (body && is(shader, unit.first, "struct")) {
		for (int i = body; (i = next_declared(shader, i + 1, tokens[body].last));)
			tokens[i].is_member = true;
	} else if (find(shader, &unit, "uniform")) {
		unit.kind = UNIT_UNIFORM;
	}
	for (int i = declared; i; i = declared_after(shader, &unit, i)) {
		Name *name = &shader->names[tokens[i].name];
		name->outlives_statement = true;
		name->global_at = name->global_at ? name->global_at : i;
	}
	return LIMN_PUSH(shader->units, unit) ? NULL : LIMN_SHADER_OUT_OF_MEMORY;
}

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
		                         "depth_draw_never depth_test_disabled depth_test_inverted");
	}
}

static const char *read_shader(Shader *shader, LimnShaderSource *source, const char *code) {
	if (strnlen(code, MAX_CODE_BYTES + 1) > MAX_CODE_BYTES)
		return "the shader is longer than 1 MiB";
	const char *problem = limn_tokens_create(&shader->tokens, code);
	read_render_modes(source, &shader->tokens);
	if (problem)
		return problem;
	if (!is(shader, 1, "shader_type") || !is(shader, 2, "spatial") || !is(shader, 3, ";"))
		return "the shader is not a spatial shader";
	shader->names = limn_calloc((size_t)shader->tokens.count, sizeof *shader->names);
	if (!shader->names)
		return LIMN_SHADER_OUT_OF_MEMORY;
	for (int first = 4, end = shader->tokens.count - 1; first < end && !problem;) {
		Unit unit = {.first = first, .end = statement_end(shader, first, end)};
		if (!unit.end)
			return UNPARSABLE;
		if (!is(shader, first, "; shader_type render_mode stencil_mode group_uniforms"))
			problem = read_global(shader, unit);
		first = unit.end;
	}
	return problem;
}

/* Whether a statement declares or may write something that the cut-out depends on after it. */
static bool feeds_cut_out(const Shader *shader, const Unit *unit) {
	for (int i = next_declared(shader, unit->first, unit->end); i;
	     i = declared_after(shader, unit, i))
		if (shader->names[shader->tokens.items[i].name].feeds_cut_out)
			return true;
	for (int i = unit->first; i < unit->end; i++) {
		const Name *name = name_at(shader, i);
		char initial = *shader->tokens.items[i].text;
		bool may_be_built_in = initial >= 'A' && initial <= 'Z';
		/* Two loops that both count with an `i` of their own have nothing in common. */
		if (name && name->feeds_cut_out && (name->outlives_statement || may_be_built_in) &&
		    may_write(shader, i))
			return true;
	}
	return false;
}

static void slice_fragment(Shader *shader) {
	for (int u = shader->units.count - 1; u >= 0; u--) {
		Unit *unit = &shader->units.items[u];
		if (unit->kind != UNIT_FRAGMENT)
			continue;
		unit->is_kept = discards(shader, unit) || feeds_cut_out(shader, unit) ||
		                writes(shader, unit, "ALPHA ALPHA_SCISSOR_THRESHOLD");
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
			for (int i = next_declared(shader, unit->first, unit->end); i;
			     i = declared_after(shader, unit, i))
				unit->is_kept |= shader->names[shader->tokens.items[i].name].is_used;
		}
		if (!unit->is_kept)
			continue;
		if (find(shader, unit, SCREEN_HINTS))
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
			source->moves_vertices |= writes(
			    shader, unit,
			    "VERTEX POSITION MODELVIEW_MATRIX PROJECTION_MATRIX POINT_SIZE Z_CLIP_SCALE");
			source->writes_vertex |= writes(shader, unit, "VERTEX");
			source->writes_position |= writes(shader, unit, "POSITION");
		} else if (unit->kind == UNIT_FRAGMENT) {
			has_discard |= discards(shader, unit);
			has_alpha |= writes(shader, unit, "ALPHA");
			has_scissor |= writes(shader, unit, "ALPHA_SCISSOR_THRESHOLD");
		} else {
			source->see_through |= find(shader, unit, SCREEN_HINTS) != 0;
		}
	}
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
	          "ALPHA_TEXTURE_COORDINATE PREMUL_ALPHA_FACTOR SCREEN_UV FRAGCOORD");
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
	int hint = unit->kind == UNIT_UNIFORM ? find(shader, unit, "instance_index") : 0;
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
	int declared = next_declared(shader, unit->first, unit->end);
	const LimnToken *token = &shader->tokens.items[declared];
	LimnShaderUniform added = {
	    .is_texture = find(shader, unit,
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
	out_source->problem = read_shader(&shader, out_source, code);
	bool is_followed = !out_source->problem && choose_units(&shader, out_source) &&
	                   write_parts(out_source, &shader);
	if (!is_followed) {
		LimnShaderSource refusal = {.cull = out_source->cull,
		                            .see_through = out_source->see_through,
		                            .problem = out_source->problem};
		limn_shader_source_destroy(out_source);
		*out_source = refusal;
	}
	LIMN_FREE(shader.tokens);
	LIMN_FREE(shader.units);
	free(shader.names);
	return is_followed;
}

void limn_shader_source_destroy(LimnShaderSource *source) {
	LIMN_EACH(uniform, source->uniforms) {
		LIMN_FREE(uniform->name);
		LIMN_FREE(uniform->derived_name);
	}
	LIMN_FREE(source->uniforms);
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
