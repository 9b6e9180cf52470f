#include "check.h"

#include "core/shader_source.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Static, so that a failed check leaks nothing. */
static LimnShaderSource source;
static LimnText code;

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
	char piece[1024];
	va_list arguments;
	va_start(arguments, format);
	int length = vsnprintf(piece, sizeof piece, format, arguments);
	va_end(arguments);
	CHECK(length < (int)sizeof piece && limn_text_append(&code, piece, length));
}

/* Vertices lie from -2 to 2 and UVs from 0 to 1. Only the uniform `power` has a value, which is 3.
 */
static LimnRange input(const void *data, const LimnTerm *term, LimnRange unset) {
	(void)data;
	if (term->kind != LIMN_TERM_UNIFORM)
		return term->kind == LIMN_TERM_UV ? (LimnRange){0, 1} : (LimnRange){-2, 2};
	CHECK(term->uniform < source.uniforms.count);
	return strcmp(source.uniforms.items[term->uniform].name.items, "power") == 0 ? (LimnRange){3, 3}
	                                                                             : unset;
}

static void begin(const char *globals) {
	code.count = 0;
	add("shader_type spatial; uniform float unused; uniform float power = 9.0; %s", globals);
}

static float reach_of_code(void) {
	limn_shader_source_destroy(&source);
	CHECK(limn_shader_source_create(&source, code.items));
	return limn_motion_reach(&source.motion, input, NULL);
}

static float reach_of(const char *globals, const char *body) {
	begin(globals);
	add("void vertex() { %s }", body);
	return reach_of_code();
}

TEST(motion_is_bounded_as_worked_out_by_hand) {
	static const struct {
		const char *globals, *body;
		float reach;
	} cases[] = {
	    {"", "VERTEX.x += 0.1 * VERTEX.y * sin(TIME + NODE_POSITION_WORLD.x);", 0.2F},
	    {"", "VERTEX -= NORMAL * -power / 2.0e1f;", 0.15F},
	    {"", "VERTEX.x += 1.0; VERTEX.y += VERTEX.x;", 4},
	    {"", "VERTEX.y = 1.0;", 3},
	    {"", "VERTEX.xz += cos(TIME) * pow(1.0 - UV.y, 2.0) * COLOR.r;", 1},
	    {"", "float a = TIME, b; a = clamp(a, -1.0, 0.5); VERTEX.x += a + b;", 1},
	    {"", "float a = 1.0; if (TIME > 1.0) a = 5.0; else { a = 2.0; } VERTEX.x += a;", 5},
	    {"", "float a = 5.0; if (TIME > 1.0) a = 1.0; VERTEX.x += a;", 5},
	    {"", "float a = 5.0; { float a = 1.0; a = 0.0; } VERTEX.x += a;", 5},
	    {"", "vec2 a = vec2(5.0); a.x = 0.0; VERTEX.xy += a;", 5},
	    {"", "VERTEX.x += 1.0 - float(1 / 2);", 1},
	    {"", "float a; for (int i = 0; i < 4; i++) a += 1.0; VERTEX.x += sin(a);", 1},
	    {"global uniform float wind; uniform vec2 gust : hint_range(0, 9) = vec2(0.5, -4.0);",
	     "VERTEX.xy += gust * sin(wind) * power;", 12},
	    {"uniform sampler2D heights; const float A = 2.0, B = A * A;",
	     "VERTEX.y += texture(heights, UV).r * B;", 4},
	    {"float wave(in float a, float b) { if (a > 0.0) { return b; } return sin(a); }",
	     "float b = 0.5; VERTEX.y += wave(TIME, 7.0) * b;", 3.5F},
	};
	for (int i = 0; i < LIMN_COUNT_OF(cases); i++)
		CHECK_NEAR(reach_of(cases[i].globals, cases[i].body), cases[i].reach, 1e-5);
}

TEST(motion_that_is_not_understood_has_no_bound) {
	static const char *const cases[][2] = {
	    {"", "VERTEX.x += TIME;"},
	    {"", "VERTEX.x += 1.0 / VERTEX.y;"},
	    {"", "VERTEX.x += float(0u - 1u);"},
	    {"", "VERTEX.x++;"},
	    {"", "VERTEX.x += 0.1; POSITION = vec4(VERTEX, 1.0);"},
	    {"", "VERTEX.x += 0.1; MODELVIEW_MATRIX[3].x = 0.0;"},
	    {"", "VERTEX += mat3(1.0) * NORMAL;"},
	    {"", "mat3 m; m[0] = vec3(1.0); VERTEX += m * NORMAL;"},
	    {"", "for (int i = 0; i < 9; i++) if (i > 2) UV.x = 0.0; else VERTEX.x += 1.0;"},
	    {"", "float a = 1.0; do a *= 2.0; while (a < 9.0); VERTEX.x += a;"},
	    {"", "float a = 1.0; if ((a += 9.0) > 0.0) {} VERTEX.x += a;"},
	    {"", "float a = 9.0; VERTEX.x += a += TIME > 0.0 ? 1.0 : 0.0;"},
	    {"", "float whole; modf(TIME, whole); VERTEX.x += whole;"},
	    {"render_mode skip_vertex_transform;", "VERTEX.x += 0.1;"},
	    {"render_mode world_vertex_coords;", "VERTEX += NORMAL;"},
	    {"global uniform float wind;", "VERTEX.x += wind;"},
	    {"uniform float steps[2];", "VERTEX.x += steps[1];"},
	    {"uniform vec3 tint : source_color;", "VERTEX += tint;"},
	    {"void bend(inout vec3 p) { p.x += 9.0; }", "bend(VERTEX);"},
	    {"float f(vec2 a) { return 9.0; } float f(float a) { return 1.0; }", "VERTEX.x += f(1.0);"},
	    {"float f() { while (true) { return 9.0; } return 1.0; }", "VERTEX.x += f();"},
	};
	for (int i = 0; i < LIMN_COUNT_OF(cases); i++)
		CHECK(isinf(reach_of(cases[i][0], cases[i][1])));
}

TEST(motion_of_endless_calls_or_brackets_is_given_up) {
	begin("float f0(float a) { return sin(a); }");
	for (int i = 1; i < 20; i++)
		add("float f%d(float a) { return f%d(a) + f%d(a) + f%d(a); }", i, i - 1, i - 1, i - 1);
	add("void vertex() { VERTEX.x += f19(1.0); }");
	CHECK(isinf(reach_of_code()));

	begin("void vertex() { VERTEX.x += ");
	for (int i = 0; i < 200001; i++)
		add("%s", i < 100000 ? "(" : i > 100000 ? ")" : "1.0");
	add("; }");
	CHECK(isinf(reach_of_code()));
}

/* Random code is written and run at once, on one vertex. */
static double variables[5];
static const char *const names[] = {"a", "b", "VERTEX.x", "UV.x", "power"};

static double add_expression(int depth);

static double add_after(const char *text, int depth) {
	add("%s", text);
	return add_expression(depth - 1);
}

static double add_call(int depth) {
	static const char *const callees[] = {"sin(", "abs(", "floor(", "sqrt(", "fract(",
	                                      "min(", "max(", "pow(",   "mod(",  "distance(",
	                                      "dot(", "mix(", "clamp(", "ramp("};
	int callee = (int)random_below(LIMN_COUNT_OF(callees));
	double a = add_after(callees[callee], depth), b = callee > 4 ? add_after(", ", depth) : 0;
	double c = callee > 10 ? add_after(", ", depth) : 0;
	add(")");
	double results[] = {sin(a),
	                    fabs(a),
	                    floor(a),
	                    sqrt(a),
	                    a - floor(a),
	                    a < b ? a : b,
	                    a > b ? a : b,
	                    pow(a, b),
	                    a - b * floor(a / b),
	                    fabs(a - b),
	                    a * b,
	                    a + (b - a) * c,
	                    fmin(fmax(a, b), c),
	                    c > 0 ? a : b * c};
	return isfinite(a + b + c) ? results[callee] : NAN;
}

static double add_expression(int depth) {
	int kind = (int)random_below(depth > 0 ? 8 : 2);
	if (kind == 0) {
		double number = ((int)random_below(33) - 16) / 4.0;
		add(" %.2f", number);
		return number;
	}
	if (kind == 1) {
		int variable = (int)random_below(LIMN_COUNT_OF(names));
		add("%s", names[variable]);
		return variables[variable];
	}
	if (kind > 4)
		return add_call(depth);
	static const char *const joints[][2] = {{" - ", " * "}, {" / ", " + "}, {" > 0.0 ? ", " : "}};
	double a = add_after("(", depth), b = add_after(joints[kind - 2][0], depth);
	double c = add_after(joints[kind - 2][1], depth);
	add(")");
	return !isfinite(a + b + c) ? NAN
	       : kind == 2          ? a - b * c
	       : kind == 3          ? a / b + c
	       : a > 0              ? b
	                            : c;
}

static void add_statement(int depth, bool runs) {
	if (depth && !random_below(3)) {
		bool holds = add_after("if (", 2) > 0;
		add(" > 0.0) {");
		add_statement(depth - 1, runs && holds);
		add("} else ");
		add_statement(depth - 1, runs && !holds);
		return;
	}
	int target = (int)random_below(4), kind = (int)random_below(4);
	add("%s %s ", names[target], (const char *[]){"=", "+=", "-=", "*="}[kind]);
	double old = variables[target], value = add_expression(2);
	add(";");
	if (runs)
		variables[target] = (double[]){value, old + value, old - value, old * value}[kind];
}

TEST(motion_never_falls_short_of_what_random_code_does) {
	int bounded = 0;
	for (int trial = 0; trial < 3000; trial++) {
		double rest = random_between(-2, 2);
		memcpy(variables, (double[]){1, 0, rest, random_between(0, 1), 3}, sizeof variables);
		begin("float ramp(float b, float a, float c) { if (c > 0.0) return b; a *= c; return a; }"
		      "void vertex() { float a = 1.0, b;");
		for (int i = 0; i < 3; i++)
			add_statement(2, true);
		double step = add_after("VERTEX.x += ", 3);
		add("; }");
		double moved = fabs(variables[2] + step - rest), reach = reach_of_code();
		CHECK(!(moved > reach * 1.001 + 1e-4) || isinf(moved));
		bounded += isfinite(moved + reach);
	}
	CHECK(bounded > 1000);
}
