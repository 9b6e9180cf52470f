# The release: a library for each platform, and the zip. docs/platforms.md has the commands.

VERSION := $(shell cat VERSION)
ZIP := dist/limn-$(VERSION).zip
WITH := tools/dist/with
CROSS := build/cross/liblimn

PLATFORMS := linux.x86_64.so linux.arm64.so windows.x86_64.dll windows.arm64.dll macos.dylib \
             web.threads.wasm web.nothreads.wasm
ifdef ANDROID_NDK_HOME
PLATFORMS += android.arm64.so android.arm32.so android.x86_64.so
endif
ifneq ($(shell xcrun --sdk iphoneos --show-sdk-path 2>/dev/null),)
PLATFORMS += ios.arm64.dylib
endif

# Most of what runs for each part or cell of a frame is compiled for speed, and the rest for size.
# Where that rest has no loop over vertices or copies, size is all that counts.
CROSS_SOURCES := $(SOURCES) build/gen/api.c build/gen/shaders.c
FAST_SOURCES := build/gen/api.c \
                $(patsubst %,src/source/%.c,batch culling grid_map looks mesh placement source) \
                $(patsubst %,src/scene/%.c,claims draw hull_sight parts refresh tracker xray_bands) \
                $(patsubst %,src/render/%.c,direct hull_passes look proxy) \
                $(patsubst %,src/core/%.c,atlas bounds cells map pieces plan pose records sort tiles)
LOOPING_SOURCES := src/core/hull% src/core/weld.c src/source/copies.c \
                   $(patsubst %,src/render/%.c,footprint geometry mesh surface)
CROSS_INPUTS := $(CROSS_SOURCES) $(HEADERS) build/gen/api.h build/gen/reference.h \
                tools/dist/rules.mk

# Builds the target with its COMPILER and LINK flags. OPTIMIZE spells out a level for the compiler.
# Unrolling adds about 5 KB, so only the loops that ask for it get it.
# Copying the small code into the fast adds 12 KB, so there only `inline` functions are inlined.
# Without fused multiply-adds, all processors round alike.
OPTIMIZE = $1
COMPILE = $(COMPILER) $(FLAGS) -flto -fno-unroll-loops -ffp-contract=off -fvisibility=hidden
COMPILE_SMALL = for source in $1; do \
    $(COMPILE) $(call OPTIMIZE,-Os) $2 -finline-hint-functions -c $$source \
        -o $@-objects/$$(echo $$source | tr / -).o || exit; \
done
define BUILD
@echo "CC $@"
@rm -rf $@-objects && mkdir $@-objects
@$(call COMPILE_SMALL,$(filter $(LOOPING_SOURCES),$(CROSS_SOURCES)))
@$(call COMPILE_SMALL,$(filter-out $(FAST_SOURCES) $(LOOPING_SOURCES),$(CROSS_SOURCES)),-Xclang -Oz)
@$(COMPILE) $(call OPTIMIZE,-O2) $(FAST_SOURCES) $@-objects/*.o $(LINK) -o $@
endef
APPLE = -dynamiclib -Wl,-dead_strip,-x,-exported_symbol,_limn_init,-headerpad_max_install_names
TRIPLE_ARCH = $(subst arm32,armv7a,$(subst arm64,aarch64,$*))

.PHONY: dist dist-check

# PREBUILT names libraries from another machine, such as the one for iOS.
dist: all $(addprefix $(CROSS).,$(PLATFORMS))
	@python3 tools/dist/pack.py $(ZIP) $(filter $(CROSS).%,$^) $(PREBUILT)

dist-check: dist build/cross/load.exe
	@$(WITH) actionlint actionlint
	@$(WITH) emscripten python3 tools/dist/check.py $(ZIP) build/cross/load.exe
	@tests/package/run --zip $(ZIP)

build/cross:
	@mkdir -p $@

$(CROSS).linux.%.so: COMPILER = $(WITH) zig zig cc -target $(TRIPLE_ARCH)-linux-gnu.2.28 -fPIC
$(CROSS).linux.%.so: LINK = -shared -s -lm
$(CROSS).linux.%.so: $(CROSS_INPUTS) | build/cross
	$(BUILD)

$(CROSS).windows.%.dll: COMPILER = $(WITH) zig zig cc -target $(TRIPLE_ARCH)-windows-gnu -fomit-frame-pointer
$(CROSS).windows.%.dll: LINK = -shared -s
$(CROSS).windows.%.dll: $(CROSS_INPUTS) | build/cross
	$(BUILD)

build/cross/load.exe: tools/dist/load.c build/gen/api.h | build/cross
	@$(WITH) zig zig cc -target x86_64-windows-gnu $(FLAGS) -O2 -s $< -o $@

# zig has Apple's headers and library stubs, but its linker signs only arm64. LLVM's signs both.
# The oldest systems are those that Godot runs on.
build/cross/macos.x86_64: OLDEST := 10.13
build/cross/macos.arm64: OLDEST := 11.0
build/cross/macos.%: LIBC = $$($(WITH) zig zig env | sed -n 's/.*lib_dir.*"\(.*\)".*/\1/p')/libc
build/cross/macos.%: COMPILER = $(WITH) emscripten clang --no-default-config \
    -target $*-apple-macos$(OLDEST) -nostdlibinc -isystem "$(LIBC)/include/any-macos-any"
build/cross/macos.%: LINK = -fuse-ld=lld -nostdlib "$(LIBC)/darwin/libSystem.tbd" $(APPLE) \
    -Wl,-adhoc_codesign -install_name @rpath/liblimn.macos.dylib
build/cross/macos.%: $(CROSS_INPUTS) | build/cross
	$(BUILD)

$(CROSS).macos.dylib: build/cross/macos.x86_64 build/cross/macos.arm64
	@$(WITH) emscripten llvm-lipo -create $^ -output $@

# conda-forge pairs Emscripten with too old a Binaryen. At -O1 emcc leaves optimizing to LLVM.
$(CROSS).web.%.wasm: OPTIMIZE = -O1 -Xclang $1
$(CROSS).web.%.wasm: COMPILER = $(WITH) emscripten emcc -sSIDE_MODULE=2
$(CROSS).web.%.wasm: FLAGS += -Wno-version-check $(if $(filter threads,$*),-pthread -Wno-experimental)
$(CROSS).web.%.wasm: LINK = -sEXPORTED_FUNCTIONS=_limn_init -Wl,--lto-O2
$(CROSS).web.%.wasm: $(CROSS_INPUTS) | build/cross
	$(BUILD)

# API 24 is Godot's oldest. Google Play requires support for 16 KB pages.
$(CROSS).android.%.so: COMPILER = "$(ANDROID_NDK_HOME)"/toolchains/llvm/prebuilt/*/bin/clang \
    -target $(TRIPLE_ARCH)-linux-android$(if $(filter arm32,$*),eabi)24 -fPIC
$(CROSS).android.%.so: LINK = -shared -s -lm \
    -Wl,-z,max-page-size=16384,-z,common-page-size=16384,--no-undefined,-soname,$(@F)
$(CROSS).android.%.so: $(CROSS_INPUTS) | build/cross
	$(BUILD)

# Godot's exporter wraps this in a framework, which Xcode signs with the game.
$(CROSS).ios.%.dylib: COMPILER = xcrun --sdk iphoneos clang -target $*-apple-ios14.0
$(CROSS).ios.%.dylib: LINK = $(APPLE) -install_name @rpath/$(@F)
$(CROSS).ios.%.dylib: $(CROSS_INPUTS) | build/cross
	$(BUILD)
