// The search's three buffers. All hold RGBA half floats, which are exact for whole numbers to 2048.
// Valid both as GLSL and in Godot's shading language.
//
// words  A texel for each 32 pixels of a cell's row: their coverage bits, a byte a channel.
//          LIMN_EXTENT_WORDS before them are for the extent of those bits, where that is kept.
// rows   A texel for each node column and cell row.
//          x  the nearest edge in the row lies between the pixels at offsets x and x + 1
//          y  two crossings, as 2 LIMN_CROSSING_STEPS a + b: a is how far between those pixels, and b
//             the same for an edge between this pixel and the one below, or 0 if there is none.
//             Each is negative if the first pixel is the covered one.
//          z  blur only: the count of covered pixels to the left, modulo 2048
// field  A texel for each node: the nearest point on the shape's edge.
//          xy the offset of the covered pixel beside it
//          z  its distance from that pixel's centre, plus 2 if vertical; negative if left or up
//          w  the covered share of the disc for a blur, or the phase for dashes
// In rows and field, x is LIMN_NO_EDGE where no edge is within reach.

#include "../core/layout.h"

#define LIMN_NO_EDGE 2000.0
#define LIMN_UNREAD (-4096.0) // in a row's x or z: no node looks at that and what follows
#define LIMN_CROSSING_STEPS 32.0 // to a pixel

ivec2 limn_buffer_texel(int index) {
	return ivec2(index & ((1 << LIMN_BUFFER_SHIFT) - 1), index >> LIMN_BUFFER_SHIFT);
}

uint limn_word_of(vec4 texel) {
	uvec4 bytes = floatBitsToUint(texel + 8388608.0) & uvec4(255u);
	return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

// OpenGL ES 3.0 has no findMSB. A float's exponent gives it.
int limn_highest_bit(uint bits) {
	return int(floatBitsToUint(float(bits & ~(bits >> 1u))) >> 23u) - 127;
}

int limn_lowest_bit(uint bits) {
	return limn_highest_bit(bits & (~bits + 1u));
}

// From a field texel's covered pixel to its point on the edge.
vec2 limn_edge_offset(float code) {
	return abs(code) > 1.5 ? vec2(0.0, code - 2.0 * sign(code)) : vec2(code, 0.0);
}
