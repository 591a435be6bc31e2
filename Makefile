# Each target installs what it needs and is missing, then builds. docs/contributing.md says what each checks.
.PHONY: all run players amalgamation install clean test lint bench tsan faults fuzz golden soak
.PHONY: platform-test export-test install-test docs-test window-test editor-test page-test schema-test
.NOTPARALLEL:

build = cmake --preset $(1) --log-level=NOTICE --no-warn-unused-cli $(2) && cmake --build --preset $(1)

all:
	@scripts/install build sdl
	$(call build,release)

run: all
	@scripts/play examples/dungeon

FOR = linux windows web
players: all
	@scripts/install $(FOR:%=player-%)
	@scripts/build-players build $(FOR)

amalgamation:
	@scripts/install amalgamation
	scripts/amalgamate build/amalgamation

install: all
	cmake --install build $(if $(PREFIX),--prefix $(PREFIX))

clean:
	rm -rf build

test:
	@scripts/install build test sdl
	$(call build,test)
	ctest --preset test

lint:
	@scripts/install build test lint sdl entt
	scripts/lint

bench:
	@scripts/install build bench entt
	$(call build,release,-DTENET_BENCH=ON)
	build/tenet-bench

tsan:
	@scripts/install build test
	$(call build,tsan)
	ctest --preset tsan

faults:
	@scripts/install build test sdl
	$(call build,test) --target fail_each
	@# Each fork copies what ASan remembers, and a stack for every allocation adds to that.
	ASAN_OPTIONS=malloc_context_size=0 build/test/tests/faults/fail_each \
	    examples/dungeon examples/dungeon_mod tests/script/workshop tests/faults/guild

fuzz:
	@scripts/install build test fuzz
	$(call build,fuzz)
	ctest --preset fuzz

golden: all
	@scripts/install golden
	@scripts/golden-test
	build/tenet verify examples/dungeon --input tests/dungeon/win.input

platform-test: players
	@scripts/install platforms
	@scripts/platform-test

export-test: players
	@scripts/install export window browser
	@scripts/export-test
	@scripts/page-tools
	TENET=$(CURDIR)/build/tenet node --test tests/page/shipped.test.js

soak:
	@scripts/install build test sdl
	$(call build,release) --target soak
	build/tests/soak/soak examples/dungeon 1000000 build/tests/soak/saves

install-test:
	@scripts/install build sdl-3.4 package
	@scripts/install-test

docs-test: all
	@scripts/install package
	@rm -rf build/installed && cmake --install build --prefix build/installed >/dev/null
	@scripts/docs-test build/installed $(PAGES)

window-test: all
	@scripts/install window
	@scripts/window-test

editor-test: all
	@scripts/install test window
	@scripts/editor-test

page-test: all
	@scripts/install browser
	@scripts/page-tools
	TENET=$(CURDIR)/build/tenet node --test tests/page/page.test.js

schema-test: all
	@scripts/install schema
	@scripts/schema-test
