// The corners that hold a cell's covered pixels, as the compute search keeps them in `words`. GLSL.
// The words start each frame as zeros, so the low corner is kept as its distance from a far one.
const int LIMN_FAR_CORNER = 0x8000;

ivec4 limn_kept_extent(int at) {
	return ivec4(LIMN_FAR_CORNER - ivec2(words[at], words[at + 1]), words[at + 2], words[at + 3]);
}
