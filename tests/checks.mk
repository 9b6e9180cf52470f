# The slow checks, which docs/testing.md describes. The Makefile includes this file.

FUZZ_SECONDS ?= 60
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
SANITIZED := $(patsubst build/obj/%,build/sanitized/%,$(OBJECTS)) \
             build/sanitized/tests/native/allocator.o

.PHONY: soak sanitize validate fuzz

soak: all $(TEST_PROGRAMS)
	@SOAK_OPERATIONS=$${SOAK_OPERATIONS:-600000} TEST_TIMEOUT=7200 tests/run soak.

sanitize: all $(TEST_PROGRAMS) build/sanitized/limn.so build/native/preload.so
	@LIMN_LIBRARY="$(CURDIR)/build/sanitized/limn.so" TEST_TIMEOUT=$${TEST_TIMEOUT:-900} \
	    GODOT_PRELOAD="$(CURDIR)/build/native/preload.so:$$($(CC) -print-file-name=libasan.so)" \
	    ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0 UBSAN_OPTIONS=print_stacktrace=1 \
	    REQUIRED_LIBRARY=sanitized/limn.so tests/run $(ONLY)

# The engine causes these with no outline in the scene: the first two in Mobile with MSAA and any
# material that reads depth, the third in Forward+ with such a material, and the last by drawing
# points with a material that has no point size.
ENGINE_VUIDS := VUID-VkSubpassDescriptionDepthStencilResolve-depthResolveMode-03183 \
                VUID-VkSubpassDescriptionDepthStencilResolve-pDepthStencilResolveAttachment-03185 \
                Undefined-Value-StorageImage-FormatMismatch-ImageView \
                VUID-VkGraphicsPipelineCreateInfo-topology-08773

validate: all $(TEST_PROGRAMS)
	@RENDERERS=$${RENDERERS:-forward_plus,mobile} TEST_TIMEOUT=$${TEST_TIMEOUT:-900} \
	    VK_LAYER_MESSAGE_ID_FILTER=$$(echo $(ENGINE_VUIDS) | tr ' ' ,) \
	    ENGINE_ARGS=--gpu-validation REQUIRED_LIBRARY=libVkLayer_khronos_validation tests/run $(ONLY)

fuzz: $(FUZZERS:%=fuzz-%)

fuzz-%: build/fuzz/%
	@mkdir -p $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=5 -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=$<- $<-corpus $(wildcard tests/fuzz/$*_seeds)

$(FUZZERS:%=build/fuzz/%): build/fuzz/%: tests/fuzz/%.c $(wildcard src/core/*.[ch])
	@tools/setup --fuzz && mkdir -p $(@D) && touch build/.gdignore
	clang $(FLAGS) $(SANITIZE) -fsanitize=fuzzer $(filter %.c,$^) -lm -o $@

build/sanitized/limn.so: $(SANITIZED)
	@$(CC) $(SANITIZE) -static-libubsan -shared $^ -lm -o $@ \
	    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

build/sanitized/%.o: %.c | build/gen/bound build/gen/shaders.c
	@mkdir -p $(@D)
	@echo "CC $< (sanitized)"
	@$(CC) $(FLAGS) $(SANITIZE) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

-include $(SANITIZED:.o=.d)
