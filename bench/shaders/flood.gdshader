// One jump of the fragment jump flood. Reads seeds, or with READS_MASK a mask whose red is
// coverage. Writes the nearest seed of nine, or with DRAWS_LINE blends the line.
// A seed is a pixel's position plus ORIGIN, so that zero is simply a very far seed. Its low bytes
// are in red and green, and its high bytes in blue and alpha.
shader_type canvas_item;
render_mode unshaded;

#ifndef DRAWS_LINE
render_mode blend_disabled;
#endif

const float ORIGIN = 16384.0;

uniform sampler2D source : filter_nearest, repeat_disable;
uniform float jump_px;
uniform float width_px;
uniform vec3 ink : source_color;

// Returns the nearer of `best` and a neighbour's seed. The seed is xy, its squared distance z.
vec3 nearer(vec3 best, vec2 pixel, vec2 last_pixel, float x, float y) {
	vec2 neighbour = clamp(pixel + vec2(x, y) * jump_px, vec2(0.0), last_pixel);
	vec4 texel = texelFetch(source, ivec2(neighbour), 0);
#ifdef READS_MASK
	vec2 seed = (neighbour + ORIGIN) * step(0.5, texel.r);
#else
	vec2 seed = round(texel.rg * 255.0 + texel.ba * (255.0 * 256.0));
#endif
	vec2 gap = seed - (pixel + ORIGIN);
	float squared = dot(gap, gap);
	return squared < best.z ? vec3(seed, squared) : best;
}

void fragment() {
	vec2 pixel = floor(FRAGCOORD.xy);
	vec2 last_pixel = vec2(textureSize(source, 0) - 1);
	// Written out, since a software renderer may leave a loop rolled.
	vec3 best = vec3(0.0, 0.0, 1e12);
	best = nearer(best, pixel, last_pixel, -1.0, -1.0);
	best = nearer(best, pixel, last_pixel, 0.0, -1.0);
	best = nearer(best, pixel, last_pixel, 1.0, -1.0);
	best = nearer(best, pixel, last_pixel, -1.0, 0.0);
	best = nearer(best, pixel, last_pixel, 0.0, 0.0);
	best = nearer(best, pixel, last_pixel, 1.0, 0.0);
	best = nearer(best, pixel, last_pixel, -1.0, 1.0);
	best = nearer(best, pixel, last_pixel, 0.0, 1.0);
	best = nearer(best, pixel, last_pixel, 1.0, 1.0);
#ifdef DRAWS_LINE
	// The shape's edge lies half a pixel beyond its seed, and the line's own is a one-pixel ramp.
	COLOR = vec4(ink, best.z == 0.0 ? 0.0 : clamp(width_px + 1.0 - sqrt(best.z), 0.0, 1.0));
#else
	vec2 high = floor(best.xy / 256.0);
	COLOR = vec4(best.xy - high * 256.0, high) / 255.0;
#endif
}
