/* Runs the code once, with terms for values. Both sides of a branch run, and each may or may not
 * have written. What is not understood, such as a loop, leaves all that it may write unknown. A
 * matrix is always unknown, so a product is one of components. */
#include "core/shader_motion.h"

/* The first terms. */
enum { UNKNOWN, ZERO, MINUS_ONE, TWO, UNIT, SIGNED_UNIT, ANGLE, ONE_TO_FOUR, HALF, REST, UV };

enum { MAX_DEPTH = 48, MAX_TOKENS_READ = 1 << 18, MAX_ARGUMENTS = 16, NO_RESULT = -1 };

typedef struct Hidden {
	int name, value;
} Hidden;

typedef struct Run {
	const Shader *shader;
	LimnMotion terms;
	int *values;               /* by LimnToken.name */
	LIMN_ARRAY(Hidden) hidden; /* what the open scopes' declarations replaced */
	int step;                  /* of VERTEX from its rest */
	int result;                /* of the running function */
	int branch_end;            /* statements before this token may not run */
	int depth, calls, tokens_read;
	bool failed;
} Run;

static int add_term(Run *run, LimnTerm term) {
	run->failed |= !LIMN_PUSH(run->terms, term);
	return run->failed ? UNKNOWN : run->terms.count - 1;
}

static int apply(Run *run, LimnTermKind kind, int a, int b) {
	bool clamps = kind == LIMN_TERM_LEAST || kind == LIMN_TERM_GREATEST;
	return (a && b) || clamps ? add_term(run, (LimnTerm){.kind = kind, .a = a, .b = b}) : UNKNOWN;
}

#define APPLY(kind, a, b) apply(run, LIMN_TERM_##kind, a, b)

static int difference(Run *run, int a, int b) {
	return APPLY(SUM, a, APPLY(PRODUCT, b, MINUS_ONE));
}

/* sign: the first character of an operator. */
static int operate(Run *run, char sign, int a, int b) {
	return sign == '+'   ? APPLY(SUM, a, b)
	       : sign == '-' ? difference(run, a, b)
	       : sign == '*' ? APPLY(PRODUCT, a, b)
	       : sign == '/' ? APPLY(QUOTIENT, a, b)
	       : sign == '=' ? b
	                     : UNKNOWN;
}

static const LimnToken *token_at(const Run *run, int i) {
	return &run->shader->tokens.items[i];
}

static int find(const Run *run, int first, int end, const char *choices) {
	int found = limn_shader_find(run->shader, &(Unit){.first = first, .end = end}, choices);
	return found ? found : end;
}

static void declare(Run *run, int variable, int value) {
	int name = token_at(run, variable)->name;
	run->failed |= !LIMN_PUSH(run->hidden, (Hidden){name, run->values[name]});
	run->values[name] = value;
}

static void close_scope(Run *run, int hidden_count) {
	while (run->hidden.count > hidden_count) {
		Hidden hidden = run->hidden.items[--run->hidden.count];
		run->values[hidden.name] = hidden.value;
	}
}

/* replaces: it is sure to write all of the variable. */
static void assign(Run *run, int variable, char sign, int value, bool replaces) {
	int *held = &run->values[token_at(run, variable)->name];
	if (run->calls || !is(run->shader, variable, "VERTEX")) {
		value = operate(run, sign, *held, value);
		*held = replaces ? value : APPLY(EITHER, *held, value);
		return;
	}
	int step = sign == '+' || sign == '-' ? operate(run, sign, run->step, value)
	                                      : difference(run, operate(run, sign, *held, value), REST);
	run->step = APPLY(EITHER, run->step, step);
	*held = APPLY(SUM, REST, run->step);
}

/* Returns whether the tokens may write anything. */
static bool forget_writes(Run *run, int first, int end) {
	bool any = false;
	for (int i = first; i < end; i++) {
		if (is(run->shader, i, "return"))
			run->result = UNKNOWN;
		if (name_at(run->shader, i) && limn_shader_may_write(run->shader, i)) {
			assign(run, i, '=', UNKNOWN, true);
			any = true;
		}
	}
	return any;
}

/* Calls multiply the work, so it has a limit. Returns whether to go on; if so, the caller leaves.
 */
static bool enter(Run *run, int first, int end) {
	run->tokens_read += run->failed ? 0 : end - first + 1;
	run->failed |= run->tokens_read > MAX_TOKENS_READ || run->depth == MAX_DEPTH;
	run->depth += !run->failed;
	return !run->failed;
}

static int expression(Run *run, int first, int end);
static void run_block(Run *run, int first, int end);

static int call_function(Run *run, int declared, const int *arguments) {
	const Shader *shader = run->shader;
	int body = after(shader, declared + 1), hidden_count = run->hidden.count;
	for (int i = declared + 1; (i = limn_shader_next_declared(shader, i + 1, body - 1));) {
		int argument = token_at(run, i)->argument;
		declare(run, i, argument < MAX_ARGUMENTS ? arguments[argument] : UNKNOWN);
	}
	int outer_result = run->result, outer_branch_end = run->branch_end;
	run->result = NO_RESULT;
	run->branch_end = 0;
	run->calls++;
	run_block(run, body + 1, token_at(run, body)->last);
	run->calls--;
	close_scope(run, hidden_count);
	int result = run->result;
	run->result = outer_result;
	run->branch_end = outer_branch_end;
	return result == NO_RESULT ? UNKNOWN : result;
}

static int absolute(Run *run, int a) {
	return APPLY(GREATEST, APPLY(GREATEST, a, APPLY(PRODUCT, a, MINUS_ONE)), ZERO);
}

static int length_of(Run *run, int a) {
	return APPLY(EITHER, ZERO, APPLY(PRODUCT, absolute(run, a), TWO));
}

/* Past either end, it goes on by that share of the way between them. */
static int mixed(Run *run, int a, int b, int share) {
	int ends = APPLY(EITHER, a, b);
	int past = APPLY(GREATEST, APPLY(SUM, share, MINUS_ONE), APPLY(PRODUCT, share, MINUS_ONE));
	return APPLY(SUM, ends,
	             APPLY(PRODUCT, difference(run, ends, ends), APPLY(GREATEST, past, ZERO)));
}

static int call_built_in(Run *run, int callee, const int *arguments, int count) {
#define IS(names) is(run->shader, callee, names)
	int a = arguments[0], b = arguments[1], c = arguments[2];
	if (IS("float vec2 vec3 vec4")) {
		for (int i = 1; i < count; i++)
			a = APPLY(EITHER, a, arguments[i]);
		return a;
	}
	if (IS("cross")) {
		int product = APPLY(PRODUCT, a, b);
		return difference(run, product, product);
	}
	return IS("sin cos tanh sign normalize")     ? SIGNED_UNIT
	       : IS("fract step smoothstep")         ? UNIT
	       : IS("asin acos atan")                ? ANGLE
	       : IS("texture textureLod texelFetch") ? a
	       : IS("floor ceil round trunc")        ? APPLY(SUM, a, SIGNED_UNIT)
	       : IS("mod")                           ? APPLY(EITHER, ZERO, b)
	       : IS("min")                           ? APPLY(LEAST, a, b)
	       : IS("max")                           ? APPLY(GREATEST, a, b)
	       : IS("clamp")                         ? APPLY(LEAST, APPLY(GREATEST, a, b), c)
	       : IS("pow")                           ? APPLY(POWER, a, b)
	       : IS("sqrt")                          ? APPLY(POWER, a, HALF)
	       : IS("dot")                           ? APPLY(PRODUCT, APPLY(PRODUCT, a, b), ONE_TO_FOUR)
	       : IS("abs")                           ? absolute(run, a)
	       : IS("length")                        ? length_of(run, a)
	       : IS("distance")                      ? length_of(run, difference(run, a, b))
	       : IS("mix")                           ? mixed(run, a, b, c)
	                                             : UNKNOWN;
#undef IS
}

static int call(Run *run, int callee) {
	int arguments[MAX_ARGUMENTS] = {0}, count = 0;
	for (int i = callee + 2, end = token_at(run, callee + 1)->last; i < end; count++) {
		int comma = find(run, i, end, ",");
		if (count == MAX_ARGUMENTS)
			return UNKNOWN;
		arguments[count] = expression(run, i, comma);
		i = comma + 1;
	}
	const Name *name = name_at(run->shader, callee);
	if (!name->global_at)
		return call_built_in(run, callee, arguments, count);
	return !name->is_overloaded && is(run->shader, name->global_at + 1, "(")
	           ? call_function(run, name->global_at, arguments)
	           : UNKNOWN;
}

/* Unsigned numbers wrap around, so they stay unknown. */
static int number(Run *run, const LimnToken *token) {
	char *end;
	float value = (float)strtod(token->text, &end);
	end += *end == 'f';
	return end == token->text + token->length ? add_term(run, (LimnTerm){.range = {value, value}})
	                                          : UNKNOWN;
}

/* These two read on from token *i, and leave it after what they read. */
static int factor(Run *run, int *i, int end) {
	const Shader *shader = run->shader;
	bool negative = false;
	for (; *i < end && is(shader, *i, "+ -"); ++*i)
		negative ^= is(shader, *i, "-");
	if (*i >= end)
		return UNKNOWN;
	const LimnToken *token = token_at(run, *i);
	int value = UNKNOWN;
	if (is(shader, *i, "("))
		value = expression(run, *i + 1, token->last);
	else if (token->kind == LIMN_TOKEN_LITERAL)
		value = number(run, token);
	else if (name_at(shader, *i))
		value = is(shader, *i + 1, "(") ? call(run, (*i)++) : run->values[token->name];
	do
		*i = after(shader, *i);
	while (*i < end && (is(shader, *i, ". [") || token_at(run, *i)->is_member));
	return negative ? APPLY(PRODUCT, value, MINUS_ONE) : value;
}

static int chain(Run *run, int *i, int end, bool of_sums) {
	int value = ZERO;
	for (char sign = '=';; sign = *token_at(run, (*i)++)->text) {
		value =
		    operate(run, sign, value, of_sums ? chain(run, i, end, false) : factor(run, i, end));
		if (*i >= end || !is(run->shader, *i, of_sums ? "+ -" : "* /"))
			return value;
	}
}

/* It must write nothing. */
static int expression(Run *run, int first, int end) {
	if (!enter(run, first, end))
		return UNKNOWN;
	int question = find(run, first, end, "?"), value;
	if (question < end) {
		int colon = find(run, question, end, ":");
		value = expression(run, question + 1, colon);
		value = colon < end ? APPLY(EITHER, value, expression(run, colon + 1, end)) : UNKNOWN;
	} else {
		value = chain(run, &first, end, true);
		value = first == end ? value : UNKNOWN;
	}
	run->depth--;
	return value;
}

static int value_of(Run *run, int first, int end) {
	return forget_writes(run, first, end) ? UNKNOWN : expression(run, first, end);
}

/* Of the variable at token `declared`, whose type is at token `type`. */
static int initial_value(Run *run, int type, int declared, int end) {
	int equals = find(run, declared, end, "=");
	return equals < end                                    ? value_of(run, equals + 1, end)
	       : is(run->shader, type, "float vec2 vec3 vec4") ? ZERO
	                                                       : UNKNOWN;
}

/* end: its semicolon. */
static void run_statement(Run *run, int first, int end) {
	const Shader *shader = run->shader;
	int declared = limn_shader_next_declared(shader, first + 1, end);
	int sign = find(run, first, end, "= += -= *= /= %= &= |= ^= <<= >>=");
	if (is(shader, first, "return")) {
		int value = value_of(run, first + 1, end);
		run->result = run->result == NO_RESULT ? value : APPLY(EITHER, run->result, value);
	} else if (declared) {
		for (int i = declared; i; i = limn_shader_next_declared(shader, i + 1, end))
			declare(run, i, initial_value(run, declared - 1, i, find(run, i, end, ",")));
	} else if (sign < end && name_at(shader, first) && limn_shader_may_write(shader, first)) {
		forget_writes(run, first + 1, sign);
		assign(run, first, *token_at(run, sign)->text, value_of(run, sign + 1, end),
		       sign == first + 1 && first >= run->branch_end);
	} else {
		forget_writes(run, first, end);
	}
}

static void run_block(Run *run, int first, int end) {
	const Shader *shader = run->shader;
	if (!enter(run, first, end))
		return;
	int hidden_count = run->hidden.count;
	for (int i = first, next; i < end && !run->failed; i = next) {
		next = after(shader, i);
		if (is(shader, i, "if")) {
			if (i >= run->branch_end)
				run->branch_end = limn_shader_statement_end(shader, i, end);
			next = after(shader, next);
			forget_writes(run, i, next);
		} else if (is(shader, i, "for while do switch")) {
			next = limn_shader_statement_end(shader, i, end);
			forget_writes(run, i, next);
		} else if (is(shader, i, "{")) {
			run_block(run, i + 1, next - 1);
		} else if (!is(shader, i, "else")) {
			next = find(run, i, end, ";") + 1;
			run_statement(run, i, next - 1);
		}
		run->failed |= next <= i || (is(shader, i, "if") && !run->branch_end);
	}
	close_scope(run, hidden_count);
	run->depth--;
}

/* The engine converts a colour, and gives no reading of a global uniform. */
static int uniform_value(Run *run, const Unit *unit, int declared, int index) {
	const Shader *shader = run->shader;
	int type = declared - 1;
	bool is_texture = is(shader, type, "sampler2D sampler2DArray sampler3D samplerCube");
	if (is(shader, unit->first, "global") || is(shader, declared + 1, "[") ||
	    !(is_texture || (is(shader, type, "float vec2 vec3 vec4") &&
	                     !limn_shader_find(shader, unit, "source_color"))))
		return UNKNOWN;
	int components = is_texture                  ? 0
	                 : is(shader, type, "float") ? 1
	                                             : token_at(run, type)->text[3] - '0';
	int unset = is_texture ? UNIT : initial_value(run, type, declared, unit->end - 1);
	return add_term(
	    run, (LimnTerm){LIMN_TERM_UNIFORM, .a = unset, .uniform = index, .components = components});
}

static void run_units(Run *run) {
	const Shader *shader = run->shader;
	int uniform_count = 0;
	LIMN_EACH(unit, shader->units) {
		if (unit->is_kept && unit->kind == UNIT_UNIFORM) {
			int declared = limn_shader_next_declared(shader, unit->first, unit->end);
			declare(run, declared, uniform_value(run, unit, declared, uniform_count));
			uniform_count += !is(shader, unit->first, "global");
		} else if (unit->kind == UNIT_VERTEX) {
			run_block(run, unit->first, unit->end);
		} else if (unit->is_kept && unit->kind == UNIT_GLOBAL && is(shader, unit->first, "const")) {
			run_statement(run, unit->first, unit->end - 1);
		}
	}
}

/* In world coordinates a direction takes on its node's scale. */
static void set_built_ins(Run *run, bool world_vertex_coords) {
	const Shader *shader = run->shader;
	for (int i = 1; i < shader->tokens.count; i++)
		if (token_at(run, i)->name == i && !shader->names[i].global_at)
			run->values[i] = is(shader, i, "VERTEX")  ? REST
			                 : is(shader, i, "UV")    ? UV
			                 : is(shader, i, "COLOR") ? UNIT
			                 : is(shader, i, "NORMAL TANGENT BINORMAL") && !world_vertex_coords
			                     ? SIGNED_UNIT
			                     : UNKNOWN;
}

/* The terms that `last` needs, which is then the last. */
static LimnMotion terms_for(const LimnMotion *all, int last) {
	LimnMotion motion = {0};
	int *places = limn_calloc((size_t)last + 1, sizeof *places);
	bool whole = places;
	for (int i = last; whole && i >= 0; i--)
		if (i == last || places[i])
			places[i] = places[all->items[i].a] = places[all->items[i].b] = 1;
	for (int i = 0; whole && i <= last; i++) {
		if (!places[i])
			continue;
		LimnTerm term = all->items[i];
		places[i] = motion.count;
		term.a = places[term.a];
		term.b = places[term.b];
		whole = motion.count < LIMN_MAX_TERMS && LIMN_PUSH(motion, term);
	}
	if (!whole)
		LIMN_FREE(motion);
	free(places);
	return motion;
}

LimnMotion limn_shader_motion(const Shader *shader, bool world_vertex_coords) {
	static const LimnRange constants[REST] = {[UNKNOWN] = {-INFINITY, INFINITY},
	                                          [MINUS_ONE] = {-1, -1},
	                                          [TWO] = {2, 2},
	                                          [UNIT] = {0, 1},
	                                          [SIGNED_UNIT] = {-1, 1},
	                                          [ANGLE] = {-3.15F, 3.15F},
	                                          [ONE_TO_FOUR] = {1, 4},
	                                          [HALF] = {0.5F, 0.5F}};
	Run run = {.shader = shader,
	           .values = limn_calloc((size_t)shader->tokens.count, sizeof(int)),
	           .step = ZERO};
	for (int i = 0; i < REST; i++)
		add_term(&run, (LimnTerm){.range = constants[i]});
	add_term(&run, (LimnTerm){.kind = LIMN_TERM_VERTEX});
	add_term(&run, (LimnTerm){.kind = LIMN_TERM_UV});
	LimnMotion motion = {0};
	if (run.values) {
		set_built_ins(&run, world_vertex_coords);
		run_units(&run);
		if (!run.failed && run.step != UNKNOWN)
			motion = terms_for(&run.terms, run.step);
	}
	LIMN_FREE(run.terms);
	LIMN_FREE(run.hidden);
	free(run.values);
	return motion;
}
