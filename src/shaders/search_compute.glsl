// A search pass as a compute shader. The C side puts #version and LIMN_PASS in front.
layout(binding = 0) uniform sampler2D limn_records;
layout(binding = 1) uniform sampler2D limn_source; // the mask for the first pass, then the words
layout(binding = 2) uniform sampler2D limn_rows;
layout(binding = 3, rgba16f) uniform restrict writeonly image2D limn_target;
layout(push_constant) uniform Constants {
	int tag;
	int padding[3];
} constants;

#define limn_mask limn_source
#define limn_words limn_source
#include "search.gdshaderinc"

layout(local_size_x = LIMN_CHUNK) in;

// Dispatched as a row of groups for each row of the buffer.
void main() {
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	imageStore(limn_target, texel, limn_search(constants.tag, (texel.y << LIMN_BUFFER_SHIFT) + texel.x));
}
