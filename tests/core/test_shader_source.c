#include "check.h"

#include "core/shader_source.h"
#include "core/shader_token.h"

#include <stdio.h>
#include <string.h>

#define SPATIAL "shader_type spatial;"
#define SCREEN "uniform sampler2D screen : hint_screen_texture, filter_linear;"

/* Static, so that a failed check leaks nothing. */
static LimnShaderSource source, other;
static LimnText text;

static const char foliage[] =
    SPATIAL "render_mode cull_disabled, world_vertex_coords; group_uniforms wind.gusts;" SCREEN
            "const float A = 1.e-3, B[2] = {.5, 2.0f}; struct Gust { float power, limn_at[2]; };"
            "uniform int mode : hint_enum(\"a // b\", \"/* \\\" @@>\") = 0; varying vec3 at;"
            "instance uniform float limn_phase : instance_index(1), hint_range(-1, 1) = A;"
            "void bend(Gust gust, inout vec3 p) { p.x += gust.power * B[mode] - -limn_phase; }"
            "void vertex() { Gust gust; gust.limn_at[0] = 0.0; bend(gust, VERTEX); at = VERTEX; }"
            "void fragment() { int n = 0xE+1; do n >>= 1; while (n > 2); float a = at.y;"
            "ALBEDO = texture(screen, SCREEN_UV).rgb; if (n == 1) discard; else { ALPHA = a; } }"
            "void light() { DIFFUSE_LIGHT = at; }";

static bool read_code(const char *code) {
	limn_shader_source_destroy(&source);
	return limn_shader_source_create(&source, code);
}

static bool read_function(const char *globals, const char *name, const char *body) {
	char code[1024];
	int length = snprintf(code, sizeof code, SPATIAL "%s void %s() { %s }", globals, name, body);
	CHECK(length < (int)sizeof code);
	return read_code(code);
}

static const char *string(LimnText part) {
	return part.count ? part.items : "";
}

static bool equals(LimnText part, const char *expected) {
	return strcmp(string(part), expected) == 0;
}

static bool has(LimnText part, const char *expected) {
	return strstr(string(part), expected);
}

static void add(const char *piece, int times) {
	for (int i = 0; i < times; i++)
		CHECK(limn_text_append(&text, piece, (int)strlen(piece)));
}

TEST(shader_that_only_colours_gives_empty_parts) {
	CHECK(read_code(SPATIAL SCREEN "varying vec3 at; void vertex() { at = VERTEX; UV *= 2.0; }"
	                               "void fragment() { ALBEDO = at * ALPHA; }"
	                               "void light() { ALPHA = 0.5; }"));
	CHECK(!source.globals.count && !source.vertex.count && !source.fragment.count);
	CHECK(!source.uniforms.count && !source.moves_vertices && !source.cuts_out && !source.problem);
}

TEST(shader_modes_are_recorded_and_dropped) {
	CHECK(read_code(foliage));
	CHECK(source.cull == LIMN_CULL_DISABLED && source.world_vertex_coords);
	CHECK(!source.skip_vertex_transform);
	CHECK(!has(source.globals, "render_mode") && !has(source.globals, "group_uniforms"));
	CHECK(!has(source.globals, "light"));
	CHECK(read_code(SPATIAL "stencil_mode write, 1; render_mode skip_vertex_transform, cull_front;"
	                        "uniform bool cull_disabled;"));
	CHECK(source.cull == LIMN_CULL_FRONT && source.skip_vertex_transform);
}

TEST(shader_is_see_through_only_if_it_blends) {
	CHECK(read_function("", "fragment", "if (UV.x > 0.5) discard;") && !source.see_through);
	CHECK(read_function("", "fragment", "ALPHA = UV.x; ALPHA_SCISSOR_THRESHOLD = 0.5;"));
	CHECK(source.cuts_out && !source.see_through);
	CHECK(read_function("", "fragment", "ALPHA = UV.x;") && source.see_through);
	CHECK(read_function("render_mode blend_add;", "fragment", "") && source.see_through);
}

TEST(shader_sheen_is_no_cut_out) {
	CHECK(read_function("", "fragment", "float rim = dot(NORMAL, VIEW); ALPHA = 1.0 - rim;"));
	CHECK(source.see_through && !source.cuts_out);
	CHECK(read_function("", "fragment", "ALPHA = VIEW.z * UV.x;") && source.cuts_out);
}

static const char movers[] = "void put(float a, out float b) { b = a; }"
                             "void turn(inout vec3 p) {} float peek(vec3 p) { return p.x; }";

TEST(shader_moves_vertices_by_any_kind_of_write) {
	static const char *const bodies[] = {
	    "VERTEX = vec3(0);",
	    "VERTEX.xz *= 2.0;",
	    "VERTEX[i[0]]++;",
	    "--VERTEX.y;",
	    "if (b) {} else (VERTEX).y -= 1.0;",
	    "turn(VERTEX);",
	    "turn((VERTEX));",
	    "put(max(1.0, 2.0), VERTEX.y);",
	    "UV.x = modf(TIME, VERTEX.x);",
	    "MODELVIEW_MATRIX[3].xyz = vec3(0);",
	    "PROJECTION_MATRIX[0][0] /= 2.0;",
	};
	for (int i = 0; i < LIMN_COUNT_OF(bodies); i++) {
		CHECK(read_function(movers, "vertex", bodies[i]));
		CHECK(source.moves_vertices && source.vertex.count && !source.writes_position);
	}
	CHECK(read_function("", "vertex", "POSITION = vec4(VERTEX, 1.0);"));
	CHECK(source.moves_vertices && source.writes_position);
}

TEST(shader_that_only_reads_vertices_does_not_move_them) {
	static const char *const bodies[] = {
	    "UV = VERTEX.xy;",
	    "UV.x = peek(VERTEX);",
	    "put(VERTEX.x, UV.x);",
	    "UV.x = modf(VERTEX.x, UV.y);",
	    "if (VERTEX.x == 0.0 || VERTEX.y <= 1.0) UV.x++;",
	    "UV[int(VERTEX.x)] = 1.0;",
	    "thing.VERTEX = 1.0;",
	};
	for (int i = 0; i < LIMN_COUNT_OF(bodies); i++) {
		CHECK(read_function(movers, "vertex", bodies[i]));
		CHECK(!source.moves_vertices && !source.vertex.count && !source.globals.count);
	}
}

TEST(shader_discards_through_nested_helpers) {
	const char *helpers = "void a() { discard; } float b() { a(); return 1.0; } void c() {}";
	CHECK(read_function(helpers, "fragment", "c(); ROUGHNESS = b();"));
	CHECK(source.cuts_out && equals(source.fragment, "ROUGHNESS = b();\n"));
	CHECK(has(source.globals, "void a") && !has(source.globals, "void c"));
	CHECK(read_function(helpers, "fragment", "c(); ALPHA_SCISSOR_THRESHOLD = 0.1;"));
	CHECK(!source.cuts_out && !source.fragment.count);
}

TEST(shader_built_ins_become_locals_but_members_do_not) {
	CHECK(read_code(SPATIAL "struct S { float ALPHA; }; float f(vec2 SCREEN_UV) { return 1.0; }"
	                        "void vertex() { float DEPTH = VIEWPORT_SIZE.x; }"
	                        "void fragment() { S s; ALPHA = s.ALPHA * f(SCREEN_UV) * FRAGCOORD.x;"
	                        "ALPHA_SCISSOR_THRESHOLD = FOG.a / VIEWPORT_SIZE.y; }"));
	CHECK(equals(source.vertex, "float DEPTH = limn_viewport_size.x;\n"));
	CHECK(equals(source.fragment,
	             "S s;\nlimn_alpha = s.ALPHA * f(limn_screen_uv) * limn_fragcoord.x;\n"
	             "limn_alpha_scissor_threshold = limn_fog.a / limn_viewport_size.y;\n"));
	CHECK(has(source.globals, "float ALPHA;") && has(source.globals, "vec2 SCREEN_UV"));
}

TEST(shader_names_cannot_collide_with_a_pass) {
	CHECK(read_function("uniform float limn_a; const float LIMN_B = 1.0, limn_user_limn_a = 2.0;",
	                    "fragment", "ALPHA = limn_a + LIMN_B + limn_user_limn_a;"));
	CHECK(has(source.fragment, "limn_user_limn_a + limn_user_LIMN_B + limn_user_limn_user_limn_a"));
	CHECK(source.uniforms.count == 1 && equals(source.uniforms.items[0].name, "limn_a"));
	CHECK(equals(source.uniforms.items[0].derived_name, "limn_user_limn_a"));
	CHECK(read_code(foliage));
	CHECK(has(source.globals, " limn_at[2]") && has(source.vertex, "gust.limn_at[0]"));
}

TEST(shader_local_does_not_clash_with_a_later_global) {
	CHECK(read_code(SPATIAL "void vertex() { float h = 1.0; VERTEX.y = h; } uniform float h;"
	                        "void fragment() { ALPHA = h; }"));
	CHECK(equals(source.vertex, "float limn_user_local_h = 1.0;\nVERTEX.y = limn_user_local_h;\n"));
	CHECK(equals(source.globals, "uniform float h;\n") && has(source.fragment, "= h;"));
}

TEST(shader_slice_keeps_what_feeds_the_cut_out) {
	CHECK(read_function(SCREEN "varying float lit; void put(out float v) { v = 1.0; }", "fragment",
	                    "float a, b[1] = {1.0}; float unused = 2.0; put(a); lit = a;"
	                    "for (int i = 0; i < 2; i++) EMISSION += texture(screen, UV).rgb;"
	                    "for (int i = 0; i < 2; i++) b[0] *= lit;"
	                    "ALBEDO = vec3(b[0]); ALPHA = ALBEDO.r;"
	                    "a = texture(screen, UV).r; ALBEDO *= a;"));
	CHECK(source.cuts_out && !source.problem && !has(source.globals, "screen"));
	CHECK(has(source.fragment, "float a, b[1]") && has(source.fragment, "put(a);\nlit = a;"));
	CHECK(has(source.fragment, "b[0] *= lit") && has(source.fragment, "ALBEDO = vec3"));
	CHECK(!has(source.fragment, "unused") && has(source.globals, "varying float lit;"));
}

TEST(shader_slice_keeps_compound_statements_whole) {
	CHECK(read_function("", "fragment",
	                    "if (a) AO = 1.0; else if (b) { AO = 0.0; } else discard; RIM = 1.0;"
	                    "do { ALPHA *= 0.5; } while (c); while (d) RIM = 0.0;"));
	CHECK(equals(source.fragment, "if(a) AO = 1.0;\nelse if(b) {\nAO = 0.0;\n}\nelse discard;\n"
	                              "do {\nlimn_alpha *= 0.5;\n}\nwhile(c);\n"));
}

TEST(shader_keeps_only_reachable_globals) {
	CHECK(read_function("const int N = 2; const float K = 1.0; const float X = K, Y = 2.0;"
	                    "const float unused = 0.0; struct W { highp float unused[N]; };"
	                    "struct V { float v; }; const V[1] vs = {V(1.0)};"
	                    "uniform highp float gain = Y; uniform float y; global uniform float wind;"
	                    "float f(W w) { return gain; } float[1] f(float x) { return {wind}; };",
	                    "vertex", "VERTEX.y = f(1.0)[0] + V(1.0).v;"));
	static const char *const kept[] = {"int N",    "float K", "X = K",     "struct W",
	                                   "struct V", "f(W w)",  "f(float x)"};
	for (int i = 0; i < LIMN_COUNT_OF(kept); i++)
		CHECK(has(source.globals, kept[i]));
	CHECK(!has(source.globals, "unused =") && !has(source.globals, "vs"));
	CHECK(has(source.globals, "global uniform float wind;"));
	CHECK(source.uniforms.count == 1 && equals(source.uniforms.items[0].name, "gain"));
}

TEST(shader_instance_uniforms_become_ordinary_ones) {
	CHECK(read_function("instance uniform float a : instance_index(0) = 1.0;"
	                    "instance uniform vec4 b : instance_index(1), source_color;"
	                    "instance uniform vec4 c : source_color, instance_index(2);"
	                    "uniform lowp sampler2D t[2] : source_color, repeat_enable;",
	                    "fragment", "ALPHA = a * b.a * c.a * texture(t[0], UV).a;"));
	CHECK(equals(source.globals, "uniform float a = 1.0;\nuniform vec4 b : source_color;\n"
	                             "uniform vec4 c : source_color;\n"
	                             "uniform lowp sampler2D t[2] : source_color, repeat_enable;\n"));
	CHECK(source.uniforms.count == 4);
	for (int i = 0; i < 4; i++) {
		CHECK(source.uniforms.items[i].is_per_instance == (i < 3));
		CHECK(source.uniforms.items[i].is_texture == (i == 3));
	}
}

TEST(shader_cut_out_that_reads_the_screen_is_left_out) {
	CHECK(read_code(SPATIAL "uniform sampler2D depth : hint_depth_texture; uniform float h;"
	                        "float behind(vec2 uv) { return texture(depth, uv).r; }"
	                        "void vertex() { VERTEX.y += h; }"
	                        "void fragment() { ALPHA = behind(SCREEN_UV); }"));
	CHECK(source.problem && strstr(source.problem, "cut-out depends on the screen"));
	CHECK(!source.cuts_out && !source.fragment.count && !has(source.globals, "depth"));
	CHECK(source.moves_vertices && source.uniforms.count == 1);
	CHECK(!read_function(SCREEN, "vertex", "VERTEX = textureLod(screen, UV, 0.0).rgb;"));
	CHECK(source.problem && !source.moves_vertices);
}

TEST(shader_that_cannot_be_parsed_is_refused_with_a_reason) {
	static const char *const codes[] = {
	    "",
	    "shader_type",
	    "shader_type canvas_item;",
	    SPATIAL "void vertex() {",
	    SPATIAL "void vertex() { (] }",
	    SPATIAL "}",
	    SPATIAL "void vertex();",
	    SPATIAL "uniform float a",
	    SPATIAL "1;",
	    SPATIAL "void fragment() { ALPHA = 1.0 }",
	    SPATIAL "/* open",
	    SPATIAL "\"open\\",
	    SPATIAL "\n#define A\n",
	};
	for (int i = 0; i < LIMN_COUNT_OF(codes); i++)
		CHECK(!read_code(codes[i]) && source.problem);
	CHECK(!read_code(SPATIAL "render_mode cull_front, world_vertex_coords; {"));
	CHECK(source.cull == LIMN_CULL_FRONT && !source.world_vertex_coords);
}

TEST(shader_may_be_one_mebibyte_and_no_more) {
	text.count = 0;
	add(SPATIAL, 1);
	add(" ", (1 << 20) - text.count);
	CHECK(read_code(text.items));
	add(" ", 1);
	CHECK(!read_code(text.items) && source.problem);
}

/* Recursion would overflow the stack here, and quadratic time would take minutes. */
TEST(shader_nesting_and_long_chains_cost_linear_time) {
	enum { COUNT = 20000 };
	text.count = 0;
	add(SPATIAL "void fragment() { float a;", 1);
	add("a=a;", COUNT);
	add("if(a){", COUNT);
	add("(", COUNT);
	add("ALPHA", 1);
	add(")", COUNT);
	add("=", 1);
	add("a[", COUNT);
	add("]", COUNT);
	add(";", 1);
	add("}", COUNT + 1);
	CHECK(read_code(text.items) && source.cuts_out && has(source.fragment, "float a;"));
}

TEST(shader_splice_replaces_whole_words_once) {
	CHECK(read_function("uniform int m : hint_enum(\"LIMN_SOURCE_VERTEX\", \"a  // b\");", "vertex",
	                    "VERTEX[m]++;"));
	text.count = 0;
	add("#", 1);
	CHECK(limn_shader_source_splice(&text, &source,
	                                "// LIMN_SOURCE_VERTEX\nLIMN_SOURCE_GLOBALS{LIMN_SOURCE_VERTEX}"
	                                "{LIMN_SOURCE_FRAGMENT} LIMN_SOURCE_VERTEX_2"));
	CHECK(equals(text, "#// LIMN_SOURCE_VERTEX\n"
	                   "uniform int m : hint_enum(\"LIMN_SOURCE_VERTEX\", \"a  // b\");\n"
	                   "{VERTEX[m] ++;\n}{} LIMN_SOURCE_VERTEX_2"));
}

TEST(shader_parts_ignore_comments_and_spacing) {
	static const char *const blanks[] = {
	    " ",
	    "\t",
	    "\r\n",
	    " /* discard; \" { // */",
	    " // VERTEX = /* }\r\n",
	    "\n@@>res://a b/\"(.gdshaderinc\n",
	    "\n@@<res://a.gdshaderinc\r\n",
	};
	CHECK(limn_shader_source_create(&other, foliage) && other.cuts_out && other.moves_vertices);
	CHECK(has(other.globals, "1.e-3") && has(other.fragment, "0xE + 1"));
	CHECK(has(other.fragment, "n >>= 1") && has(other.globals, "\"/* \\\" @@>\""));
	for (int round = 0; round < 100; round++) {
		text.count = 0;
		add("\xEF\xBB\xBF", round % 2);
		for (const char *rest = foliage; *rest;) {
			LimnToken token = limn_token_scan(rest);
			add(blanks[random_below(LIMN_COUNT_OF(blanks))], (int)random_below(3));
			CHECK(limn_text_append(&text, rest, token.length));
			rest += token.length;
		}
		CHECK(read_code(text.items) && equals(source.globals, string(other.globals)));
		CHECK(equals(source.vertex, string(other.vertex)));
		CHECK(equals(source.fragment, string(other.fragment)));
	}
	limn_shader_source_destroy(&other);
}

TEST(shader_mutations_are_followed_or_refused) {
	static const char *const pieces[] = {
	    "",     ";",         ",",        ".",
	    "=",    "{}",        "()",       "[]",
	    "(",    "\"",        "\xFF",     " else ",
	    " do ", " uniform ", " struct ", " instance_index ",
	    "/*",   " out ",     " vertex ", " fragment ",
	};
	for (int round = 0; round < 2000; round++) {
		text.count = 0;
		for (const char *rest = foliage; *rest;) {
			LimnToken token = limn_token_scan(rest);
			bool is_mutated = random_below(150) == 0;
			add(pieces[random_below(LIMN_COUNT_OF(pieces))], is_mutated);
			if (!is_mutated || random_below(2))
				CHECK(limn_text_append(&text, rest, token.length));
			rest += token.length;
		}
		if (round % 8 == 0)
			text.items[random_below((uint32_t)text.count)] = '\0';
		if (!read_code(text.items))
			CHECK(source.problem && !source.globals.items && !source.uniforms.items);
		CHECK(source.cuts_out == (source.fragment.count > 0));
	}
}
