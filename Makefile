# Shortcuts over CMake. Each installs the system packages that it lacks.

.PHONY: all run test bench fuzz soak lint clean windows arm test-windows test-arm
.PHONY: installable install uninstall package test-install
.PHONY: csharp test-csharp bench-csharp

PREFIX ?= /usr/local
# Not every shell expands the tilde of PREFIX=~/.local.
install uninstall: export prefix = $(subst ~/,$(HOME)/,$(PREFIX))

all:
	@tools/install-packages build
	@test -f build/build.ninja || cmake --preset release
	@cmake --build build --target $(or $(TARGET),karst-command)

# ARGS go to the command, as in: make run ARGS=castle.vox
run: all
ifneq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	build/karst play $(ARGS)
else
	build/karst render -o build/karst.png $(ARGS)
	@echo "There is no display, so here is a picture instead: $(CURDIR)/build/karst.png"
endif

test: TARGET = all
test: all
	@tools/install-packages test
	ctest --test-dir build --output-on-failure --parallel 2

installable: all
	@cmake --build build --target karst-man-page

install: installable
	cmake --install build --prefix "$${prefix:?}"
	@if [ -z "$$DESTDIR" ] && [ "$$(id -u)" = 0 ] && command -v ldconfig >/dev/null; then ldconfig; fi

uninstall:
	cd "$$DESTDIR$${prefix:?}" && rm -rf bin/karst include/karst lib*/libkarst[.-]* lib*/cmake/karst \
	    lib*/pkgconfig/karst[.-]* share/doc/karst share/man/man1/karst.1

package: installable
	@tools/install-packages package
	cpack --config build/CPackConfig.cmake

test-install: package
	@tools/install-packages test-install
	tests/install/run

bench: TARGET = karst-compare karst-flight karst-horizon karst-stress karst-files
bench: all
	@tools/install-packages bench
	build/bench/karst-compare $(ARGS)
	build/bench/karst-flight
	build/bench/karst-horizon
	build/bench/karst-stress build/bench/stress.karst
	build/bench/karst-files build/bench/inputs

# Cross builds: see docs/platforms.md. The DLLs come out in build/windows/dll.
windows: EMULATION = tools/with-wine
windows arm:
	@tools/install-packages $@
	@tools/cross-packages $@
	@test -f build/$@/build.ninja || cmake --preset $@
	@$(EMULATION) cmake --build build/$@ --target $(or $(TARGET),karst-shared karst-io-shared)

test-windows: EMULATION = tools/with-wine
test-windows test-arm: TARGET = all
test-windows test-arm: test-%: %
	$(EMULATION) ctest --test-dir build/$* --output-on-failure --parallel 2

# Ten minutes for each parser, or as in: make fuzz FUZZ_SECONDS=20 ONLY=vox
fuzz:
	@tools/install-packages build fuzz
	cmake --preset fuzz $(if $(FUZZ_SECONDS),-DKARST_FUZZ_SECONDS=$(FUZZ_SECONDS))
	cmake --build build/fuzz --target karst-fuzzers
	ctest --test-dir build/fuzz --output-on-failure --parallel 2 --tests-regex '^fuzz\.$(ONLY)'

soak: TARGET = test-soak-worlds
soak: all
	build/tests/soak/test-soak-worlds $(or $(MINUTES),30)

# The C# package: see docs/csharp.md.
csharp:
	@tools/install-packages csharp
	@$(MAKE) --no-print-directory all windows TARGET="karst-shared karst-io-shared"
	bindings/csharp/run pack

test-csharp: csharp
	@tools/install-packages mono
	bindings/csharp/run lint test

bench-csharp: csharp
	@tools/install-packages mono
	@cmake --build build --target karst-csharp-baseline
	bindings/csharp/run bench

lint:
	@tools/install-packages build lint
	tools/lint

clean:
	rm -rf build
