// What Limn's own passes on the RenderingDevice have in common. GLSL.
layout(binding = 0, std430) restrict readonly buffer Records {
	vec4 records[];
};
layout(push_constant) uniform Constants {
	int tag;
	int start; // of a batch of pieces, of the table of the proxies' cells, or of the rows' second half
	int padding[2];
} constants;

#define LIMN_RECORDS_IN_BUFFER
#include "records.gdshaderinc"
