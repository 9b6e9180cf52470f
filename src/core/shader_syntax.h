/* A shader's globals and statements, and what they may write. Only the shader_ files include it. */
#pragma once

#include "core/shader_token.h"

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
	bool is_overloaded, outlives_statement, discards, feeds_cut_out, is_used;
} Name;

typedef struct Shader {
	LimnTokens tokens;
	Name *names; /* indexed by LimnToken.name */
	LIMN_ARRAY(Unit) units;
} Shader;

static inline bool is(const Shader *shader, int i, const char *choices) {
	return limn_token_is(&shader->tokens.items[i], choices);
}

static inline bool is_word(const Shader *shader, int i) {
	return shader->tokens.items[i].kind == LIMN_TOKEN_WORD;
}

/* The next token at the same depth. */
static inline int after(const Shader *shader, int i) {
	return shader->tokens.items[i].last + 1;
}

/* NULL for a member, and for what is not a word. */
static inline Name *name_at(const Shader *shader, int i) {
	const LimnToken *token = &shader->tokens.items[i];
	return token->name && !token->is_member ? &shader->names[token->name] : NULL;
}

/* `shader` must be zeroed, and destroyed after a failure too, which leaves the tokens that were
 * read. Returns NULL, or static text that says what is wrong. */
const char *limn_shader_syntax_create(Shader *shader, const char *code);
void limn_shader_syntax_destroy(Shader *shader);

/* The first token of the unit, outside its brackets, that is one of `choices`; or 0. */
int limn_shader_find(const Shader *shader, const Unit *unit, const char *choices);

/* The next name that is declared from token i on, outside brackets; or 0. Such a name follows a
 * type or a comma, and is not itself the type in `const Wave[2] waves`. */
int limn_shader_next_declared(const Shader *shader, int i, int end);

/* A uniform declares one name: the commas after it separate hints. */
int limn_shader_declared_after(const Shader *shader, const Unit *unit, int i);

bool limn_shader_may_write(const Shader *shader, int variable);

bool limn_shader_writes(const Shader *shader, const Unit *unit, const char *variables);

bool limn_shader_discards(const Shader *shader, const Unit *unit);

/* One past the statement or global that begins at token i; or 0 if it does not end before `end`. */
int limn_shader_statement_end(const Shader *shader, int i, int end);
