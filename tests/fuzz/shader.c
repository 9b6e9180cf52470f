/* libFuzzer: any text is either taken apart into well-formed code, or refused with a reason. */
#include "core/shader_source.h"
#include "core/shader_token.h"

#include <assert.h>
#include <stdint.h>

static LimnRange input(const void *data, const LimnTerm *term, LimnRange unset) {
	const LimnShaderSource *source = data;
	assert(term->kind != LIMN_TERM_UNIFORM ||
	       (term->uniform < source->uniforms.count && term->components <= 4));
	return unset;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	LimnText code = {0}, derived = {0};
	LimnShaderSource source = {0};
	LimnTokens tokens = {0};
	if (!limn_text_append(&code, (const char *)bytes, (int)size))
		return 0;
	if (!limn_shader_source_create(&source, code.items)) {
		assert(source.problem && !source.moves_vertices && !source.cuts_out);
	} else if (limn_shader_source_splice(&derived, &source,
	                                     "LIMN_SOURCE_GLOBALS void vertex() { LIMN_SOURCE_VERTEX }"
	                                     "void fragment() { LIMN_SOURCE_FRAGMENT }")) {
		const char *problem = limn_tokens_create(&tokens, derived.items);
		assert(!problem);
		LIMN_EACH(uniform, source.uniforms)
			assert(uniform->name.count && uniform->derived_name.count);
		assert(limn_motion_reach(&source.motion, input, &source) >= 0);
	}
	limn_shader_source_destroy(&source);
	LIMN_FREE(tokens);
	LIMN_FREE(derived);
	LIMN_FREE(code);
	return 0;
}
