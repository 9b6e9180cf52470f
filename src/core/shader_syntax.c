/* Godot's language has no prototypes, recursion or mutable globals, and helper functions cannot
 * write varyings or built-ins. So one pass forward learns what each function does. */
#include "core/shader_syntax.h"

#include <string.h>

#define MAX_CODE_BYTES (1 << 20)
#define UNPARSABLE "the shader has a declaration or statement that is incomplete"

int limn_shader_find(const Shader *shader, const Unit *unit, const char *choices) {
	for (int i = unit->first; i < unit->end; i = after(shader, i))
		if (is(shader, i, choices))
			return i;
	return 0;
}

int limn_shader_next_declared(const Shader *shader, int i, int end) {
	for (; i < end; i = after(shader, i)) {
		if (!name_at(shader, i) || !(is_word(shader, i - 1) || is(shader, i - 1, "] ,")))
			continue;
		if (!is_word(shader, is(shader, i + 1, "[") ? after(shader, i + 1) : i + 1))
			return i;
	}
	return 0;
}

int limn_shader_declared_after(const Shader *shader, const Unit *unit, int i) {
	return unit->kind == UNIT_UNIFORM ? 0 : limn_shader_next_declared(shader, i + 1, unit->end);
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

bool limn_shader_may_write(const Shader *shader, int variable) {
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

bool limn_shader_writes(const Shader *shader, const Unit *unit, const char *variables) {
	for (int i = unit->first; i < unit->end; i++)
		if (name_at(shader, i) && is(shader, i, variables) && limn_shader_may_write(shader, i))
			return true;
	return false;
}

bool limn_shader_discards(const Shader *shader, const Unit *unit) {
	for (int i = unit->first; i < unit->end; i++) {
		const Name *name = name_at(shader, i);
		if (is(shader, i, "discard") || (name && name->discards && is(shader, i + 1, "(")))
			return true;
	}
	return false;
}

int limn_shader_statement_end(const Shader *shader, int i, int end) {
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
		Unit unit = {.kind = UNIT_FRAGMENT, first, limn_shader_statement_end(shader, first, end)};
		if (!unit.end)
			return UNPARSABLE;
		for (int i = limn_shader_next_declared(shader, first, unit.end); i;
		     i = limn_shader_declared_after(shader, &unit, i))
			shader->names[shader->tokens.items[i].name].outlives_statement = true;
		if (!LIMN_PUSH(shader->units, unit))
			return LIMN_SHADER_OUT_OF_MEMORY;
		first = unit.end;
	}
	return NULL;
}

static const char *read_global(Shader *shader, Unit unit) {
	LimnToken *tokens = shader->tokens.items;
	int declared = limn_shader_next_declared(shader, unit.first, unit.end),
	    body = limn_shader_find(shader, &unit, "{");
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
		function->discards |= limn_shader_discards(shader, &unit);
		for (int i = declared; i < body; i++)
			if (is(shader, i, "out inout"))
				function->out_arguments |= argument_bit(&tokens[i]);
	} else if (body && is(shader, unit.first, "struct")) {
		for (int i = body; (i = limn_shader_next_declared(shader, i + 1, tokens[body].last));)
			tokens[i].is_member = true;
	} else if (limn_shader_find(shader, &unit, "uniform")) {
		unit.kind = UNIT_UNIFORM;
	}
	for (int i = declared; i; i = limn_shader_declared_after(shader, &unit, i)) {
		Name *name = &shader->names[tokens[i].name];
		name->outlives_statement = true;
		name->is_overloaded = name->global_at;
		name->global_at = name->global_at ? name->global_at : i;
	}
	return LIMN_PUSH(shader->units, unit) ? NULL : LIMN_SHADER_OUT_OF_MEMORY;
}

const char *limn_shader_syntax_create(Shader *shader, const char *code) {
	if (strnlen(code, MAX_CODE_BYTES + 1) > MAX_CODE_BYTES)
		return "the shader is longer than 1 MiB";
	const char *problem = limn_tokens_create(&shader->tokens, code);
	if (problem)
		return problem;
	if (!is(shader, 1, "shader_type") || !is(shader, 2, "spatial") || !is(shader, 3, ";"))
		return "the shader is not a spatial shader";
	shader->names = limn_calloc((size_t)shader->tokens.count, sizeof *shader->names);
	if (!shader->names)
		return LIMN_SHADER_OUT_OF_MEMORY;
	for (int first = 4, end = shader->tokens.count - 1; first < end && !problem;) {
		Unit unit = {.first = first, .end = limn_shader_statement_end(shader, first, end)};
		if (!unit.end)
			return UNPARSABLE;
		if (!is(shader, first, "; shader_type render_mode stencil_mode group_uniforms"))
			problem = read_global(shader, unit);
		first = unit.end;
	}
	return problem;
}

void limn_shader_syntax_destroy(Shader *shader) {
	LIMN_FREE(shader->tokens);
	LIMN_FREE(shader->units);
	free(shader->names);
}
